#pragma once

#include <span>

#include "plugins/rbfnn/train/lessons.hpp"

namespace radial::rbfnn {

/// Gradient descent on the weights, centres and widths together (the paper's equations 4 to 6), in
/// floating point. The paper's chip has no block for this, so it always runs on the host.
/// With `scalar_centres`, each centre keeps one value for all its inputs.
void refine(std::span<const Lesson> lessons, bool scalar_centres, rbfnn_network& network);

}  // namespace radial::rbfnn
