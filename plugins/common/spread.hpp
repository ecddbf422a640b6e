// Where a feature's values lie, judged so that a few wild ones do not matter.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace radial {

/// A feature's codes span its mean +- this many deviations.
inline constexpr double kFullScaleSigmas = 4;

/// The value that `share` of the others lie below, counted from the nearer end. Reorders `values`.
inline double quantile(std::vector<double>& values, double share) {
  const auto from_end =
      static_cast<ptrdiff_t>(std::min(share, 1 - share) * static_cast<double>(values.size()));
  const auto nth = share < 0.5 ? values.begin() + from_end : values.end() - 1 - from_end;
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

struct Spread {
  double mean = 0;
  double deviation = 0;
  double skewness = 0;
};

/// Moments after pulling in values that lie further from the middle 98% than its own width.
inline Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  const auto count = static_cast<double>(values.size());
  const double tail = values.size() < 20 ? 0 : std::max(0.01, 1.5 / count);
  std::vector<double> ranked = values;  // sums keep the given order, so every library agrees
  const double low = quantile(ranked, tail);
  const double high = quantile(ranked, 1 - tail);
  const double width = high - low;
  double largest = std::numeric_limits<double>::min();
  for (double& value : values) {
    value -= low;
    if (width > 0) value = std::clamp(value, -width, 2 * width);
    largest = std::max(largest, std::abs(value));
  }
  // A power of two rounds nothing, and keeps the cubes of 1e300 and 1e-300 within a double.
  const double unit = std::ldexp(1.0, std::ilogb(largest));
  for (double& value : values) value /= unit;
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  double cubes = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
    cubes += (value - mean) * (value - mean) * (value - mean);
  }
  const double deviation = std::sqrt(squares / count);
  return {low + mean * unit, deviation * unit, squares > 0 ? cubes / (squares * deviation) : 0};
}

}  // namespace radial
