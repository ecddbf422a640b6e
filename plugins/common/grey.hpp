#pragma once

#include <cstdint>
#include <radial/image.hpp>
#include <vector>

#include "hwblocks/sensor/pixel_formats.hpp"

namespace radial {

constexpr bool has_red_first(Layout layout) {
  return layout == Layout::rgb || layout == Layout::rgba;
}

/// A pixel of an 8-bit image.
inline hw::sensor::Rgb rgb_at(const Image& image, int x, int y) {
  const uint8_t* pixel = image.row(y) + ptrdiff_t{x} * channel_count(image.layout);
  if (image.layout == Layout::grey) return {*pixel, *pixel, *pixel};
  const int red = has_red_first(image.layout) ? 0 : 2;
  return {pixel[red], pixel[1], pixel[2 - red]};
}

/// Gives any image as 8-bit grey, or as 8-bit in its own layout. An image that already is so is
/// not copied; otherwise the result points into this object, until its next call. Keep one in a
/// step's scratch.
class PixelConverter {
 public:
  Image grey(const Image& image);
  Image eight_bit(const Image& image);

 private:
  std::vector<uint8_t> narrowed_;
  std::vector<uint8_t> grey_;
};

}  // namespace radial
