// A projection that uses the clamp of its bytes. Each output starts as a ramp over one stretch of
// one feature, and is flat on both sides. Together, a feature's ramps let the network bend at
// thresholds, as trees do, and tell the middle of a range from both its ends.
#pragma once

#include "plugins/rce/training/space.hpp"

namespace radial::rce {

/// Up to `count` ramps from -1 to 1, shared among the features of a space that was not reduced by
/// their weights. A column is a ramp: a weight for each axis, then a bias.
Matrix first_ramps(const Space& space, size_t count);

/// The points with a last column of ones, for the bias.
Matrix with_ones(const Matrix& points);

}  // namespace radial::rce
