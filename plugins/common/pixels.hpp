// The one conversion from any pixels to 8-bit grey, for files, video and callers' frames alike.
#pragma once

#include <cstddef>
#include <cstdint>

namespace radial::pixels {

/// Where red and blue lie in a pixel of three or four samples. A fourth sample is ignored.
struct ColourOrder {
  int channels;
  bool red_first;
};

/// ITU-R BT.601 luma with 15-bit weights, rounded: the same bytes as OpenCV's cvtColor.
inline constexpr uint32_t kRedWeight = 9798;
inline constexpr uint32_t kGreenWeight = 19235;
inline constexpr uint32_t kBlueWeight = 3735;
inline constexpr int kWeightBits = 15;

constexpr uint8_t luma(uint32_t red, uint32_t green, uint32_t blue) {
  return uint8_t(
      (kRedWeight * red + kGreenWeight * green + kBlueWeight * blue + (1U << (kWeightBits - 1))) >>
      kWeightBits);
}

void row_to_grey(const uint8_t* colour, ColourOrder order, size_t width, uint8_t* grey);

/// The shift that takes 16-bit samples to 8 bits, given the largest of them. Cameras store 10, 12
/// or 14 bits in 16, so the depth is the least even one that holds it.
constexpr int narrowing_shift(uint16_t largest) {
  int shift = 0;
  while (largest >> shift > 255) shift += 2;
  return shift;
}

}  // namespace radial::pixels
