#include "plugins/ingest/digitize/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace radial::ingest {
namespace {

constexpr int kLobes = 8;
constexpr int kPhases = 128;
constexpr size_t kSums = 8;              // side by side, in an order that no target changes
constexpr int64_t kLongestCycle = 4096;  // rows, in or out
constexpr double kCutOff = 0.9;          // of the Nyquist frequency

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

/// Summing differences from the nearest sample keeps a constant exact, and a row missing where its
/// nearest one is. Other missing samples count as the nearest.
template <bool kAnyMissing, class Stride>
double interpolate(std::span<const double> weights, const double* samples, Stride stride,
                   double nearest) {
  std::array<double, kSums> sums{};
  for (size_t at = 0; at < weights.size(); at += kSums) {
    for (size_t sum = 0; sum < kSums; ++sum) {
      const double difference = samples[(at + sum) * stride] - nearest;
      if (!kAnyMissing || std::isfinite(difference)) sums[sum] += weights[at + sum] * difference;
    }
  }
  for (size_t half = kSums / 2; half > 0; half /= 2) {
    for (size_t sum = 0; sum < half; ++sum) sums[sum] += sums[half + sum];
  }
  return nearest + sums[0];
}

}  // namespace

Resampler::Resampler(size_t channels, double from_rate, double to_rate)
    : channels_(channels),
      step_(from_rate / to_rate),
      stretch_(std::max(step_, 1.0)),
      margin_(static_cast<int64_t>(kLobes * stretch_) + 1 + int64_t{kSums}) {
  for (int64_t given = 1; given <= kLongestCycle && cycle_outputs_ == 0; ++given) {
    const double made = static_cast<double>(given) * to_rate / from_rate;
    if (made != std::round(made) || made > kLongestCycle) continue;
    cycle_inputs_ = given;
    cycle_outputs_ = static_cast<size_t>(made);
  }
}

void Resampler::push(std::span<const double> rows, Output& output) {
  if (rows.empty()) return;
  if (received_ == 0) {
    rows_.assign(rows.data(), rows.data() + channels_);
    repeat_last_row(margin_ - 1);
    first_ = -margin_;
  }
  rows_.insert(rows_.end(), rows.begin(), rows.end());
  received_ += static_cast<int64_t>(rows.size() / channels_);

  const double reach = kLobes * stretch_;
  emit_before(static_cast<double>(received_) - reach, output);
  const int64_t spent = static_cast<int64_t>(position()) - margin_ - first_;
  rows_.erase(rows_.begin(), rows_.begin() + spent * static_cast<int64_t>(channels_));
  first_ += spent;
}

void Resampler::finish(Output& output) {
  if (received_ > 0) emit_before(static_cast<double>(received_) - 0.5, output);
  rows_.clear();
  first_ = received_ = cycle_start_ = 0;
  phase_ = 0;
}

void Resampler::repeat_last_row(int64_t times) {
  const size_t size = rows_.size();
  rows_.resize(size + static_cast<size_t>(times) * channels_);
  for (size_t at = size; at < rows_.size(); ++at) rows_[at] = rows_[at - channels_];
}

/// Meanwhile the last row is repeated, for the end of a run and for the weights that are 0.
void Resampler::emit_before(double end, Output& output) {
  if (position() >= end) return;
  const size_t size = rows_.size();
  repeat_last_row(margin_);
  while (position() < end) emit(output);
  rows_.resize(size);
}

const Resampler::Kernel& Resampler::kernel() {
  if (cycle_outputs_ != 0 && phase_ < kernels_.size()) return kernels_[phase_];
  if (cycle_outputs_ != 0 || kernels_.empty()) kernels_.emplace_back();
  auto& [first, nearest, weights] = kernels_.back();
  const double centre = static_cast<double>(phase_) * step_;
  first = static_cast<int64_t>(std::ceil(centre - kLobes * stretch_));
  nearest = std::llround(centre);
  weights.clear();
  for (int64_t row = first; static_cast<double>(row) <= centre + kLobes * stretch_; ++row) {
    weights.push_back(tap((static_cast<double>(row) - centre) / stretch_));
  }
  const double scale = 1 / std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight *= scale;
  weights.resize((weights.size() + kSums - 1) / kSums * kSums);
  return kernels_.back();
}

void Resampler::emit(Output& output) {
  const auto& [first, nearest, weights] = kernel();
  const auto row = [&](int64_t in_cycle) {
    return &rows_[static_cast<size_t>(cycle_start_ + in_cycle - first_) * channels_];
  };
  for (size_t channel = 0; channel < channels_; ++channel) {
    const double* samples = row(first) + channel;
    const double middle = row(nearest)[channel];
    constexpr std::integral_constant<size_t, 1> kAdjacent;
    const double value = channels_ == 1 ? interpolate<false>(weights, samples, kAdjacent, middle)
                                        : interpolate<false>(weights, samples, channels_, middle);
    output.values.push_back(
        std::isfinite(value) ? value : interpolate<true>(weights, samples, channels_, middle));
  }
  output.origins.push_back(
      {cycle_start_ + nearest, static_cast<double>(phase_) * step_ - static_cast<double>(nearest)});
  if (++phase_ == cycle_outputs_) {
    phase_ = 0;
    cycle_start_ += cycle_inputs_;
  }
}

}  // namespace radial::ingest
