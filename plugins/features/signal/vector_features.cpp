#include "plugins/features/signal/vector_features.hpp"

#include <algorithm>

namespace radial::features {
namespace {

void separate_channels(std::span<const int16_t> rows, size_t channels, int16_t* planes) {
  constexpr size_t kCachedRows = 256;
  const size_t length = rows.size() / channels;
  if (channels == 1) {
    std::ranges::copy(rows, planes);
    return;
  }
  for (size_t from = 0; from < length; from += kCachedRows) {
    const size_t to = std::min(from + kCachedRows, length);
    for (size_t channel = 0; channel < channels; ++channel) {
      int16_t* plane = planes + channel * length;
#pragma GCC unroll 4
      for (size_t row = from; row < to; ++row) plane[row] = rows[row * channels + channel];
    }
  }
}

}  // namespace

VectorFeatures::VectorFeatures(SignalPlan plan)
    : plan_(std::move(plan)), moments_(plan_.zero.size()) {
  for (const SpectrumTables& tables : plan_.spectra) spectra_.emplace_back(tables.view());
  if (plan_.points) points_.resize(plan_.points->slots * moments_.size());
}

void VectorFeatures::load(std::span<const int16_t> rows, std::span<const Stretch> windows) {
  samples_.resize(rows.size() + kPadding);
  planes_ = {samples_.data(), rows.size() / moments_.size(), moments_.size()};
  separate_channels(rows, planes_.channels, samples_.data());
  windows_ = windows;
  for (VectorSpectrum& spectrum : spectra_) spectrum.load(planes_, windows);
}

int32_t* VectorFeatures::of_window(size_t index, int32_t* raw) {
  const radial_statistics statistics = plan_.statistics();
  const radial_series first = planes_.series(0, windows_[index]);
  if (statistics.chosen != 0) {
    sum_moments(statistics, first, planes_.pitch, gauged_, moments_.data());
    for (uint32_t channel = 0; channel < statistics.channels; ++channel) {
      raw = radial_finish_statistics(&statistics, channel, first.length, &moments_[channel], raw);
    }
  }
  for (VectorSpectrum& spectrum : spectra_) raw = spectrum.of_window(index, raw);
  return raw;
}

int32_t* VectorFeatures::of_points(std::span<const int16_t> row, int32_t* raw) {
  const uint32_t count = radial_gather_points(&*plan_.points, row.data(), points_.data());
  const Stretch all{0, std::max(count, 1U)};
  *raw++ = static_cast<int32_t>(count);
  load({points_.data(), all.length * moments_.size()}, {&all, 1});
  return of_window(0, raw);
}

}  // namespace radial::features
