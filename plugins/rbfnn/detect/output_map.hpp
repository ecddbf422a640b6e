#pragma once

#include <cstddef>
#include <cstdint>

namespace radial::rbfnn {

/// Where a detector writes a byte for each pixel of an image.
struct OutputMap {
  uint8_t* bytes;
  ptrdiff_t stride;

  uint8_t* row(int y) const { return bytes + y * stride; }
};

}  // namespace radial::rbfnn
