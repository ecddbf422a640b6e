#include "plugins/ingest/table/timing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace radial::table {
namespace {

// A step this many times the usual one is a gap: one lost sample is not, two in a row are.
constexpr double kGapFactor = 2.5;
// Where steps vary, a host is stamping samples as it gets them, and its stalls lose none.
constexpr double kJitterFactor = 4;

struct Step {
  double seconds;
  size_t rows;
};

// From each new time to the next. Rows that repeat a time belong to the step that follows.
std::vector<Step> steps_of(std::span<const double> seconds) {
  std::vector<Step> steps;
  size_t last = 0;
  for (size_t row = 1; row < seconds.size(); ++row) {
    if (std::isnan(seconds[row]) || seconds[row] == seconds[last]) continue;
    if (!std::isnan(seconds[last])) steps.push_back({seconds[row] - seconds[last], row - last});
    last = row;
  }
  // The recording may have begun in the middle of a coarse clock's tick.
  if (steps.size() > 2 && steps[0].rows != steps[1].rows) steps.erase(steps.begin());
  return steps;
}

double roundest(double value, double tolerance) {
  constexpr int kMostDigits = 6;
  double rounded = value;
  for (int digits = 1; digits <= kMostDigits; ++digits) {
    const double scale = std::pow(10.0, digits - 1 - std::floor(std::log10(value)));
    rounded = scale < 1 ? std::round(value * scale) * std::round(1 / scale)
                        : std::round(value * scale) / scale;
    if (std::abs(rounded - value) <= tolerance * value) break;
  }
  return rounded;
}

}  // namespace

Timing measure_timing(std::span<const double> seconds, double expected_rate) {
  std::vector<Step> steps = steps_of(seconds);
  const size_t back = std::erase_if(steps, [](const Step& step) { return step.seconds < 0; });
  if (steps.empty() || 4 * back > steps.size()) return {.reversed = back > 4 * steps.size() + 1};

  std::ranges::sort(steps, {}, &Step::seconds);
  // The usual step is taken high in the distribution, since radios deliver samples in bursts.
  const double usual = steps[(steps.size() - 1) * 9 / 10].seconds;
  const double spread = usual - steps[(steps.size() - 1) / 10].seconds;
  Timing timing{.longest_step = kGapFactor * usual + kJitterFactor * spread};
  std::erase_if(steps, [&](const Step& step) { return step.seconds > timing.longest_step; });

  double span = 0;
  double rows = 0;
  for (const Step& step : steps) {
    span += step.seconds;
    rows += static_cast<double>(step.rows);
  }
  // Either end of the span can be off by as much as a step differs from what its rows should take.
  double jitter = 0;
  for (const Step& step : steps) {
    jitter =
        std::max(jitter, std::abs(step.seconds - static_cast<double>(step.rows) * span / rows));
  }
  const double rate = rows / span;
  if (!std::isnormal(rate)) return {};
  const double uncertainty = jitter / span + 1e-7;
  const bool as_expected = std::abs(rate - expected_rate) <= std::min(2 * uncertainty, 0.1) * rate;
  timing.rate = as_expected ? expected_rate : roundest(rate, std::min(uncertainty, 0.01));
  return timing;
}

}  // namespace radial::table
