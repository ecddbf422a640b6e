// The number formats of the picture blocks, which their software twins share.
#pragma once

#include <array>
#include <cstdint>

#include "hwblocks/sensor/arithmetic.hpp"

namespace radial::hw::sensor {

/// ITU-R BT.601 luma with 15-bit weights, rounded: the same bytes as OpenCV's cvtColor.
inline constexpr uint32_t kRedWeight = 9798;
inline constexpr uint32_t kGreenWeight = 19235;
inline constexpr uint32_t kBlueWeight = 3735;
inline constexpr int kLumaBits = 15;

struct Rgb {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
};

constexpr uint8_t luma(Rgb pixel) {
  return uint8_t((kRedWeight * pixel.red + kGreenWeight * pixel.green + kBlueWeight * pixel.blue +
                  (1U << (kLumaBits - 1))) >>
                 kLumaBits);
}

inline constexpr uint32_t kGreyBins = 16;    ///< The top four bits.
inline constexpr uint32_t kColourBins = 64;  ///< The top two bits of red, green and blue.
inline constexpr uint32_t kSlopeBins = 8;    ///< |gx| + |gy| below 4, below 8, ..., 256 and up.
inline constexpr uint32_t kDirections = 8;   ///< Centred on 0, 22.5, ..., 157.5 degrees.

constexpr uint32_t colour_bin(Rgb pixel) {
  return (pixel.red >> 6) * 16U + (pixel.green >> 6) * 4U + (pixel.blue >> 6);
}

/// A gradient is steeper than a border between directions if |gy| x run > |gx| x rise.
struct Border {
  int16_t rise;
  int16_t run;
};
inline constexpr std::array<Border, kDirections / 2> kDirectionBorders{
    {{13, 64}, {43, 64}, {64, 43}, {64, 13}}};

/// Which sums a tile is reduced to. A count of 0 leaves that kind out.
struct TileDesign {
  uint32_t grid = 0;   ///< Mean greys a side.
  uint32_t cells = 0;  ///< Cells of directions a side.
  bool histograms = false;
  bool colours = false;
};

/// sum / count, in Q4.
constexpr int32_t mean_feature(uint64_t sum, uint64_t count) {
  return sum == 0 ? 0 : exp2_unit(log2_unit(sum) - log2_unit(count) + 4 * kOctave);
}

/// sqrt(part / whole), in Q12. The root makes a rare bin count, as in the Hellinger distance.
constexpr int32_t share_feature(uint64_t part, uint64_t whole) {
  return part == 0 ? 0 : exp2_unit(((log2_unit(part) - log2_unit(whole)) >> 1) + 12 * kOctave);
}

/// log2(whole / count), in Q12.
constexpr int32_t level_feature(uint64_t whole, uint64_t count) {
  return log2_unit(whole) - log2_unit(count);
}

}  // namespace radial::hw::sensor
