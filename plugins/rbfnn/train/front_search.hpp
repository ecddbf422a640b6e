// Finds the settings of the `gradient` input stage that suit a teacher.
#pragma once

#include <vector>

#include "plugins/rbfnn/train/examples.hpp"

namespace radial::rbfnn {

/// The 5 x 5 kernel nearest to a Gaussian; for a sigma of 0, no blur.
rbfnn_front gradient_front(double sigma);

struct BlurMatch {
  rbfnn_front front;
  /// The share of the marks that lie on ridges of the gradient. It is 1 for the blur of a Canny
  /// teacher, and far less for lines that were drawn.
  double share;

  bool on_ridges() const { return share >= 0.85; }
};

/// Looks at only as many of the examples as it takes to tell two kernels apart.
BlurMatch match_blur(ExampleView examples);

/// Contrasts worth trying: they spread the first input over the magnitudes at which a ridge may
/// or may not be marked.
std::vector<uint16_t> likely_contrasts(const rbfnn_front& front, ExampleView examples);

}  // namespace radial::rbfnn
