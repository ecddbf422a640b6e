// The sample rate of a recording, from the times of its first rows.
#pragma once

#include <limits>
#include <span>

namespace radial::table {

struct Timing {
  double rate = 0;  ///< Hz; 0 if the rows are not in order of time.
  double longest_step = std::numeric_limits<double>::infinity();  ///< Seconds; more is a gap.
  bool reversed = false;                                          ///< The newest row is first.
};

/// The mean rate outside gaps, which jitter, rounded times and repeated times do not bias. Within
/// its own uncertainty it becomes `expected_rate`, or else the roundest number. Ignores NaN.
Timing measure_timing(std::span<const double> seconds, double expected_rate);

}  // namespace radial::table
