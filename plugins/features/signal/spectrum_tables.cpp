#include "plugins/features/signal/spectrum_tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace radial::features {
namespace {

// The transform's time grows with the square of a frame, so long windows take more frames.
constexpr uint32_t kLongestBandFrame = 256;
constexpr uint32_t kLongestMelFrame = 1024;
constexpr uint32_t kFrameForAnyLength = 64;

int16_t to_fixed(double value, int one) { return static_cast<int16_t>(std::lround(value * one)); }

double to_mels(double hertz) { return std::log1p(hertz / 700); }

/// The quadrants mirror each other exactly, which lets a kernel fold a frame.
SpectrumTables with_frame(uint32_t frame, uint32_t hop, uint32_t bands) {
  SpectrumTables tables{.hop = hop, .bands = bands};
  for (uint32_t at = 0; at < 2 * frame; ++at) {
    const uint32_t in_half = std::min(at, 2 * frame - at);
    const double size = std::cos(std::numbers::pi * std::min(in_half, frame - in_half) / frame);
    tables.cosine.push_back(to_fixed(2 * in_half < frame ? size : -size, RADIAL_UNITY));
  }
  return tables;
}

}  // namespace

radial_spectrum SpectrumTables::view() const {
  const auto frame = static_cast<uint32_t>(cosine.size() / 2);
  // A mean square of 1 sums to 3 frame^2 / 16 under the Hann window, times 2^14 from the formats.
  const int32_t floor = radial_log2(uint64_t{3} * frame * frame) + (14 - 4 - 6) * RADIAL_OCTAVE;
  return {.frame = frame,
          .hop = hop,
          .bits = std::min(13, 20 - static_cast<int>(std::bit_width(frame - 1))),
          .bins = static_cast<uint32_t>(band.size()),
          .bands = bands,
          .steps = steps,
          .cepstra = static_cast<uint32_t>(dct.size()) / bands,
          .trim = trim,
          .floor = floor,
          .cosine = cosine.data(),
          .band = band.data(),
          .weight = weight.data(),
          .dct = dct.data()};
}

void SpectrumTables::trim_below(double decibels) {
  trim = static_cast<int32_t>(std::lround(decibels / 10 * std::log2(10.0) * RADIAL_OCTAVE));
}

void SpectrumTables::take_cepstra(uint32_t count) {
  for (uint32_t order = 0; order < std::min(count, bands); ++order) {
    for (uint32_t at = 0; at < bands; ++at) {
      dct.push_back(
          to_fixed(std::cos(std::numbers::pi * order * (at + 0.5) / bands), 1 << RADIAL_DCT_BITS));
    }
  }
}

SpectrumTables geometric_bands(uint32_t length, uint32_t bands) {
  if (length == 0) length = kFrameForAnyLength;
  const uint32_t halves = std::max(2U, (2 * length + kLongestBandFrame - 1) / kLongestBandFrame);
  const uint32_t bins = std::max(2U, length / halves / 2 * 2);
  SpectrumTables tables = with_frame(2 * bins, bins, std::min(bands, bins));
  for (uint32_t bin = 1, band = 0; bin <= bins; ++bin) {
    tables.band.push_back(static_cast<uint8_t>(band));
    const double next_edge = std::pow(bins, (band + 1.0) / tables.bands);
    if (band + 1 < tables.bands && bin + 1 >= std::lround(next_edge)) ++band;
  }
  tables.weight.assign(bins, RADIAL_FULL_WEIGHT);
  return tables;
}

SpectrumTables mel_bands(double rate, uint32_t bands) {
  const double wanted = std::clamp<double>(0.025 * rate, kFrameForAnyLength, kLongestMelFrame);
  const auto frame = 4 * static_cast<uint32_t>(std::lround(wanted / 4));
  SpectrumTables tables = with_frame(frame, frame * 2 / 5, bands);
  const double top = std::min(rate / 2, std::max(8000.0, rate / 16));
  for (uint32_t bin = 1; bin * rate < top * frame; ++bin) {
    const double place = to_mels(bin * rate / frame) / to_mels(top) * (bands + 1);
    const long sixty_fourths = std::lround(place * RADIAL_FULL_WEIGHT);
    const long band = std::min<long>(sixty_fourths / RADIAL_FULL_WEIGHT, bands);
    tables.band.push_back(static_cast<uint8_t>(band));
    tables.weight.push_back(static_cast<uint8_t>(sixty_fourths - band * RADIAL_FULL_WEIGHT));
  }
  return tables;
}

}  // namespace radial::features
