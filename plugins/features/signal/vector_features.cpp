#include "plugins/features/signal/vector_features.hpp"

#include <algorithm>

namespace radial::features {

VectorFeatures::VectorFeatures(SignalPlan plan)
    : plan_(std::move(plan)), moments_(plan_.zero.size()) {
  for (const SpectrumTables& tables : plan_.spectra) {
    workspaces_.emplace_back(spectra_.emplace_back(tables.view()));
    totals_.resize(std::max<size_t>(totals_.size(), tables.bands));
  }
  if (plan_.points) points_.resize(plan_.points->slots * moments_.size());
}

void VectorFeatures::load(std::span<const int16_t> rows) {
  constexpr size_t kCachedRows = 256;
  const size_t channels = moments_.size();
  pitch_ = rows.size() / channels;
  planes_.resize(rows.size() + kPadding);
  if (channels == 1) {
    std::ranges::copy(rows, planes_.begin());
    return;
  }
  for (size_t from = 0; from < pitch_; from += kCachedRows) {
    const size_t to = std::min(from + kCachedRows, pitch_);
    for (size_t channel = 0; channel < channels; ++channel) {
      int16_t* plane = &planes_[channel * pitch_];
#pragma GCC unroll 4
      for (size_t row = from; row < to; ++row) plane[row] = rows[row * channels + channel];
    }
  }
}

int32_t* VectorFeatures::of_window(size_t first, size_t length, int32_t* raw) {
  const radial_statistics statistics = plan_.statistics();
  const auto series = [&](size_t channel) {
    return radial_series{&planes_[channel * pitch_ + first], static_cast<uint32_t>(length), 1};
  };
  if (statistics.chosen != 0) {
    sum_moments(statistics, series(0), pitch_, gauged_, moments_.data());
    for (uint32_t channel = 0; channel < statistics.channels; ++channel) {
      raw = radial_finish_statistics(&statistics, channel, static_cast<uint32_t>(length),
                                     &moments_[channel], raw);
    }
  }
  for (size_t index = 0; index < spectra_.size(); ++index) {
    for (uint32_t channel = 0; channel < statistics.channels; ++channel) {
      raw = radial_compute_spectrum(&spectra_[index], series(channel), &kVectorFrameKernels,
                                    &workspaces_[index], totals_.data(), raw);
    }
  }
  return raw;
}

int32_t* VectorFeatures::of_points(std::span<const int16_t> row, int32_t* raw) {
  const uint32_t count = radial_gather_points(&*plan_.points, row.data(), points_.data());
  const size_t length = std::max(count, 1U);
  *raw++ = static_cast<int32_t>(count);
  load({points_.data(), length * moments_.size()});
  return of_window(0, length, raw);
}

}  // namespace radial::features
