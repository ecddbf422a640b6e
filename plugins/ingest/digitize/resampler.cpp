#include "plugins/ingest/digitize/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace radial::ingest {
namespace {

constexpr int kLobes = 8;
constexpr int kPhases = 128;
constexpr double kCutOff = 0.9;  // of the Nyquist frequency

/// The Hann-windowed sinc at `distance` samples from its centre.
double tap(double distance) {
  static const auto table = [] {
    std::array<double, kLobes * kPhases + 2> taps{1};
    for (int at = 1; at < kLobes * kPhases; ++at) {
      const double angle = std::numbers::pi * at / kPhases;
      taps[at] = std::sin(kCutOff * angle) / (kCutOff * angle) * (1 + std::cos(angle / kLobes)) / 2;
    }
    return taps;
  }();
  const double place = std::abs(distance) * kPhases;
  const auto below = static_cast<size_t>(place);
  return table[below] + (table[below + 1] - table[below]) * (place - static_cast<double>(below));
}

}  // namespace

Resampler::Resampler(size_t channels, double from_rate, double to_rate)
    : channels_(channels), step_(from_rate / to_rate), stretch_(std::max(step_, 1.0)) {}

void Resampler::push(std::span<const double> rows, Output& output) {
  const double reach = kLobes * stretch_;
  rows_.insert(rows_.end(), rows.begin(), rows.end());
  while (position() + reach < static_cast<double>(received())) emit(output);
  const int64_t spent = static_cast<int64_t>(position() - reach) - first_;
  if (spent <= 0) return;
  rows_.erase(rows_.begin(), rows_.begin() + spent * static_cast<int64_t>(channels_));
  first_ += spent;
}

void Resampler::finish(Output& output) {
  while (position() < static_cast<double>(received()) - 0.5) emit(output);
  rows_.clear();
  first_ = emitted_ = 0;
}

void Resampler::emit(Output& output) {
  const double centre = position();
  const auto from = static_cast<int64_t>(std::ceil(centre - kLobes * stretch_));
  const auto to = static_cast<int64_t>(centre + kLobes * stretch_);
  weights_.clear();
  for (int64_t row = from; row <= to; ++row) {
    weights_.push_back(tap((static_cast<double>(row) - centre) / stretch_));
  }
  const int64_t last = received() - 1;
  for (size_t channel = 0; channel < channels_; ++channel) {
    const auto sample = [&](int64_t row) {
      return rows_[static_cast<size_t>(std::clamp(row, first_, last) - first_) * channels_ +
                   channel];
    };
    // Summing differences keeps a constant exact, and a row missing where its nearest one is.
    const double nearest = sample(std::llround(centre));
    double sum = 0;
    double total = 0;
    for (int64_t row = from; row <= to; ++row) {
      const double difference = sample(row) - nearest;
      if (std::isfinite(difference)) sum += weights_[row - from] * difference;
      total += weights_[row - from];
    }
    output.values.push_back(nearest + sum / total);
  }
  output.positions.push_back(centre);
  ++emitted_;
}

}  // namespace radial::ingest
