// What a host does with the pulse-mode blocks, in the tests and the benchmark.
#pragma once

#include <span>
#include <vector>

#include "tests/hwblocks/rtl/clocked.hpp"
#include "tests/hwblocks/rtl/inputs.hpp"
#include "tests/hwblocks/rtl/rbfnn_designs.hpp"

namespace radial::rtl {

/// Starts the centres at the first windows, and makes passes until none moves, `most` at the most.
/// Returns how many it made.
int cluster(Clocked<KMeansDesign>& kmeans, std::span<const PhotoWindow> windows, int most,
            Dice dice);

/// Teaches a full count on an edge, and none elsewhere.
void teach(Clocked<LoopDesign>& loop, std::span<const PhotoWindow> windows, Dice dice);

/// The output neuron's count for each window.
std::vector<int16_t> infer(Clocked<CoreDesign>& core, std::span<const PhotoWindow> windows,
                           Dice dice);

hw::rbfnn::Parameters random_parameters(const hw::rbfnn::Shape& shape, Dice& dice);

// Random words on every port, writes included, with values at their limits.
void random_session(Clocked<CoreDesign>& core, int batches, Dice dice);
void random_session(Clocked<KMeansDesign>& kmeans, int batches, Dice dice);
void random_session(Clocked<UpdateDesign>& update, int batches, Dice dice);
void random_session(Clocked<LoopDesign>& loop, int batches, Dice dice);

}  // namespace radial::rtl
