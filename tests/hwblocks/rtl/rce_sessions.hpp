// What a host does with the RCE processor, in the tests and the benchmark.
#pragma once

#include <array>
#include <span>

#include "tests/hwblocks/rtl/clocked.hpp"
#include "tests/hwblocks/rtl/inputs.hpp"
#include "tests/hwblocks/rtl/rce_design.hpp"

namespace radial::rtl {

/// What a session came upon, so that a test can tell that it was not an idle one.
struct ChipTally {
  std::array<int, 3> statuses{};  ///< of recognitions, by hw::rce::Status
  int right_labels = 0;
  int neurons_added = 0;
  int refused_as_full = 0;
};

/// Learns the rows in two passes, reads every unit back, then recognises the rows. They go through
/// a random projection if the chip has one.
ChipTally learn_and_recognise(Clocked<ChipDesign>& chip, const hw::rce::Rule& rule,
                              std::span<const LabelledRow> rows, Dice dice);

/// Batches of random requests under random settings, on vectors that lie close enough together for
/// ties and for distances that equal a radius.
ChipTally random_session(Clocked<ChipDesign>& chip, int batches, Dice dice);

/// TR, DDA, HPL and the zoned learner, for samples that lie about `spread` apart.
std::array<hw::rce::Rule, 4> four_learners(uint32_t spread);

}  // namespace radial::rtl
