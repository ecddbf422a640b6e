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

void row_to_grey(const uint8_t* colour, ColourOrder order, size_t width, uint8_t* grey);

/// The shift that takes 16-bit samples to 8 bits, given the largest of them. Cameras store 10, 12
/// or 14 bits in 16, so the depth is the least even one that holds it.
constexpr int narrowing_shift(uint16_t largest) {
  int shift = 0;
  while (largest >> shift > 255) shift += 2;
  return shift;
}

}  // namespace radial::pixels
