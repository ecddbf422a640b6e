// What follows from a model before it sees an image.
#pragma once

#include <array>

#include "plugins/rbfnn/detect/kernels.hpp"

namespace radial::rbfnn {

std::array<int, 5> blur_taps(const rbfnn_front& front);

/// The most strength that a pixel of a flat image can get.
int flat_strength(const rbfnn_model& model);

/// For `gradient`: below this first input no pixel reaches the low threshold.
int least_weak_level(const rbfnn_model& model);

GradientTable tabulate(const rbfnn_model& model);

}  // namespace radial::rbfnn
