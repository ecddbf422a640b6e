// The tables that make reference/spectrum.h give band powers, or a mel spectrum, or cepstra.
#pragma once

#include <cstdint>
#include <vector>

#include "plugins/features/reference/spectrum.h"

namespace radial::features {

struct SpectrumTables {
  uint32_t hop = 0;
  uint32_t bands = 0;
  uint32_t steps = 1;
  int32_t trim = 0;
  std::vector<int16_t> cosine;
  std::vector<uint8_t> band, weight;
  std::vector<int16_t> dct;

  /// It points into these tables.
  radial_spectrum view() const;

  void trim_below(double decibels);
  void take_cepstra(uint32_t count);
};

/// Up to `bands` bands of equal ratio from the first bin to half the sample rate, over frames that
/// tile a window of `length` samples (0 if that varies) with an overlap of a half.
SpectrumTables geometric_bands(uint32_t length, uint32_t bands);

/// Triangular bands, evenly spaced in mels up to 8 kHz at most, over 25 ms frames every 10 ms.
SpectrumTables mel_bands(double rate, uint32_t bands);

}  // namespace radial::features
