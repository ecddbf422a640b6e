#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plugins/rbfnn/reference/rbfnn_inputs.h"

namespace radial::rbfnn {

/// A byte for each pixel, in packed rows.
struct Raster {
  Raster() = default;
  Raster(int columns, int rows) : width(columns), height(rows), bytes(size_t(columns) * rows) {}

  uint8_t* row(int y) { return &bytes[size_t(y) * width]; }
  const uint8_t* row(int y) const { return &bytes[size_t(y) * width]; }
  rbfnn_image view() const { return {bytes.data(), width, height, width}; }

  int width = 0;
  int height = 0;
  std::vector<uint8_t> bytes;
};

}  // namespace radial::rbfnn
