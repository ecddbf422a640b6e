#include "plugins/ingest/digitize/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/common/spread.hpp"

namespace radial::ingest {
namespace {

constexpr double kCompandedSkewness = 1;  // a channel less skewed than this stays linear
constexpr double kKneeQuantile = 0.1;     // of the magnitudes that are not zero
constexpr double kSignalTail = 0.001;     // the share of samples, each side, outside the bulk
constexpr double kGlitchSpans = 32;       // a peak further than this from the bulk is no signal

// Scaled by its own spread, a rare category would saturate, and be warned of. So 1 is two sigmas.
constexpr double kIndicatorReach = kFullScaleSigmas / 2;

using Gain = std::numeric_limits<float>;

Extent with_rms(Extent peaks, const std::vector<double>& values) {
  if (values.empty()) return {0, 0, 0};
  const Spread spread = spread_of(values);
  peaks.rms = std::hypot(spread.mean, spread.deviation);
  return peaks;
}

int8_t knee_for(const std::vector<double>& values) {
  std::vector<double> magnitudes;
  for (const double value : values) {
    if (value != 0) magnitudes.push_back(std::abs(value));
  }
  return static_cast<int8_t>(
      std::clamp(std::ilogb(quantile(magnitudes, kKneeQuantile)), -127, 127));
}

void add_feature(Calibration& calibration, std::vector<double> values, const Extent& extent) {
  Spread spread = spread_of(values);
  int8_t knee = RADIAL_ADC_LINEAR;
  if (std::abs(spread.skewness) > kCompandedSkewness) {
    const int8_t candidate = knee_for(values);
    for (double& value : values) value = radial_compand(value, candidate);
    const Spread companded = spread_of(values);
    // Far from zero (1e6 + small) the logarithm is straight, and only loses resolution.
    const bool resolved = companded.deviation > calibration.limit();
    if (resolved && std::abs(companded.skewness) < 0.75 * std::abs(spread.skewness)) {
      spread = companded;
      knee = candidate;
    }
  }
  calibration.add_channel(spread.mean, kFullScaleSigmas * spread.deviation, knee, extent);
}

Extent without_glitches(std::vector<double>& values, Extent extent) {
  if (values.empty()) return extent;
  const double low = quantile(values, kSignalTail);
  const double high = quantile(values, 1 - kSignalTail);
  if (low < high) {
    extent.low = std::max(extent.low, low - kGlitchSpans * (high - low));
    extent.high = std::min(extent.high, high + kGlitchSpans * (high - low));
  }
  return extent;
}

void add_signal(Calibration& calibration, const Extent& extent) {
  calibration.add_channel(extent.low / 2 + extent.high / 2, extent.high - extent.low,
                          RADIAL_ADC_LINEAR, extent);
}

}  // namespace

void Calibration::add_channel(double centre, double reach, int8_t channel_knee,
                              const Extent& extent) {
  if (reach == 0) reach = centre == 0 ? 1 : std::abs(centre);  // a constant channel
  offset.push_back(centre);
  gain.push_back(static_cast<float>(std::clamp<double>(limit() / reach, Gain::min(), Gain::max())));
  knee.push_back(channel_knee);
  trained.push_back(extent);
}

std::optional<size_t> Calibration::beyond_gain() const {
  for (size_t channel = 0; channel < channels(); ++channel) {
    const bool held = gain[channel] > Gain::min() && gain[channel] < Gain::max();
    if (!held && trained[channel].low < trained[channel].high) return channel;
  }
  return std::nullopt;
}

Calibrator::Calibrator(size_t channels)
    : sample_(channels), peaks_(channels), indicators_(channels) {}

void Calibrator::observe(std::span<const double> rows) {
  for (; !rows.empty(); rows = rows.subspan(peaks_.size())) {
    sample_.offer(rows.first(peaks_.size()));
    for (size_t channel = 0; channel < peaks_.size(); ++channel) {
      if (!std::isfinite(rows[channel])) continue;
      if (indicators_[channel]) indicators_[channel] = rows[channel] == 0 || rows[channel] == 1;
      peaks_[channel].low = std::min(peaks_[channel].low, rows[channel]);
      peaks_[channel].high = std::max(peaks_[channel].high, rows[channel]);
    }
  }
}

Calibration Calibrator::fit(RangePolicy policy, int bits) const {
  Calibration calibration{.bits = bits};
  std::vector<double> pooled;
  Extent pooled_peaks;
  for (size_t channel = 0; channel < peaks_.size(); ++channel) {
    std::vector<double> values = sample_.finite_column(channel);
    const Extent& peaks = peaks_[channel];
    if (policy == RangePolicy::vectors && indicators_[channel]) {
      calibration.add_channel(0, kIndicatorReach, RADIAL_ADC_LINEAR, {0, 1});
    } else if (policy == RangePolicy::vectors) {
      add_feature(calibration, values, with_rms(peaks, values));
    } else if (policy == RangePolicy::signal) {
      add_signal(calibration, without_glitches(values, with_rms(peaks, values)));
    } else {
      pooled.insert(pooled.end(), values.begin(), values.end());
      pooled_peaks = {std::min(pooled_peaks.low, peaks.low),
                      std::max(pooled_peaks.high, peaks.high)};
    }
  }
  if (policy == RangePolicy::coordinates) {
    Extent shared = without_glitches(pooled, with_rms(pooled_peaks, pooled));
    shared.rms = 0;  // one axis may well stay near zero
    while (calibration.channels() < peaks_.size()) add_signal(calibration, shared);
  }
  return calibration;
}

Calibration given_range(size_t channels, double low, double high, int bits) {
  Calibration calibration{.bits = bits};
  while (calibration.channels() < channels) {
    calibration.add_channel(low / 2 + high / 2, high / 2 - low / 2, RADIAL_ADC_LINEAR, {low, high});
  }
  return calibration;
}

}  // namespace radial::ingest
