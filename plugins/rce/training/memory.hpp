// A model's memory of where its rows lay, from which teaching makes up rows to rehearse.
#pragma once

#include <span>

#include "plugins/rce/training/neurons.hpp"

namespace radial::rce {

/// Adds up to `clusters` clusters of these rows, or one a class if that is more.
void remember(const Matrix& points, std::span<const Label> labels, size_t clusters, Memory& memory,
              Random& random);

/// What stands in for the memory of a model that was saved without one: a ball around each centre.
Memory memory_of_centres(const Network& network);

/// A few thousand made-up rows, labelled as the network answers them. Each weighs as much as the
/// real rows that it stands for.
WeightedRows rehearse(const Memory& memory, const Network& network, Random& random);

}  // namespace radial::rce
