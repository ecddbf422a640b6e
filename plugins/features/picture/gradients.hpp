#pragma once

#include <cstddef>
#include <cstdint>

namespace radial::features {

/// A pixel's gradient by central differences, packed in 16 bits.
struct PackedGradient {
  static constexpr int kDirectionShift = 9;
  static constexpr int kSlopeBinShift = 12;

  static uint32_t slope(uint16_t packed) { return packed & ((1U << kDirectionShift) - 1); }
  static uint32_t direction(uint16_t packed) { return packed >> kDirectionShift & 7U; }
  static uint32_t slope_bin(uint16_t packed) { return packed >> kSlopeBinShift; }
};

/// For `count` pixels from `row` on, each of which has neighbours on all four sides.
void pack_gradients(const uint8_t* row, ptrdiff_t stride, size_t count, uint16_t* packed);

}  // namespace radial::features
