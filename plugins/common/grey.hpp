#pragma once

#include <cstdint>
#include <radial/image.hpp>
#include <vector>

namespace radial {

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
