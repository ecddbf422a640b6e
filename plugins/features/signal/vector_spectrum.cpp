#include "plugins/features/signal/vector_spectrum.hpp"

#include <algorithm>

namespace radial::features {

VectorSpectrum::VectorSpectrum(const radial_spectrum& spectrum)
    : spectrum_(spectrum), tables_(spectrum), totals_(spectrum.bands) {}

void VectorSpectrum::load(const Planes& planes, std::span<const Stretch> windows) {
  planes_ = planes;
  windows_ = windows;
  next_window_ = 0;
}

void VectorSpectrum::measure_from(size_t index) {
  constexpr size_t kEnoughFrames = 8 * kFramesInBatch;
  frames_.clear();
  for (; index < windows_.size() && frames_.size() < kEnoughFrames; ++index) {
    if (windows_[index].length < spectrum_.frame) continue;
    const size_t each =
        radial_count_frames(&spectrum_, static_cast<uint32_t>(windows_[index].length));
    for (size_t channel = 0; channel < planes_.channels; ++channel) {
      const int16_t* first = planes_.series(channel, windows_[index]).samples;
      for (size_t frame = 0; frame < each; ++frame)
        frames_.push_back(first + frame * spectrum_.hop);
    }
  }
  next_window_ = index;
  next_frame_ = 0;
  const size_t count = frames_.size();
  while (frames_.size() % kFramesInBatch != 0) frames_.push_back(frames_.back());
  levels_.resize(frames_.size() * (1 + spectrum_.bands));
  for (size_t at = 0; at < frames_.size(); at += kFramesInBatch) {
    measured_ =
        measure_frames(spectrum_, tables_, &frames_[at], std::min(count - at, kFramesInBatch),
                       &levels_[at * (1 + spectrum_.bands)]);
  }
}

const int32_t* VectorSpectrum::levels_of(uint32_t frame) const {
  const size_t lane = (next_frame_ + frame) % kFramesInBatch;
  return &levels_[(next_frame_ + frame - lane) * (1 + spectrum_.bands) + lane];
}

int32_t* VectorSpectrum::of_window(size_t index, int32_t* raw) {
  if (index >= next_window_) measure_from(index);
  const Stretch window = windows_[index];
  const radial_frames frames{
      .level =
          [](const void* self, uint32_t frame) {
            return *static_cast<const VectorSpectrum*>(self)->levels_of(frame);
          },
      .add_bands =
          [](const void* self, uint32_t frame, int32_t* totals) {
            const auto& measured = *static_cast<const VectorSpectrum*>(self);
            const int32_t* levels = measured.levels_of(frame) + kFramesInBatch;
            const size_t bands = measured.spectrum_.bands;
            for (size_t band = 0; band < bands; ++band)
              totals[band] += levels[band * kFramesInBatch];
          },
      .series = this,
      .count = radial_count_frames(&spectrum_, static_cast<uint32_t>(window.length))};
  for (size_t channel = 0; channel < planes_.channels; ++channel) {
    if (measured_ && window.length >= spectrum_.frame) {
      raw = radial_summarise_frames(&spectrum_, &frames, totals_.data(), raw);
      next_frame_ += frames.count;
    } else {
      raw = radial_compute_spectrum(&spectrum_, planes_.series(channel, window),
                                    tables_.samples.get(), totals_.data(), raw);
    }
  }
  return raw;
}

}  // namespace radial::features
