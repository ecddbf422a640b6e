#include "plugins/rbfnn/train/marks.hpp"

#include <algorithm>

#include "plugins/common/mask.hpp"

namespace radial::rbfnn {

Raster read_marks(const Image& mask) {
  const MaskReader reader(mask);
  Raster marks(mask.width, mask.height);
  for (int y = 0; y < mask.height; ++y) {
    std::transform(mask.row(y), mask.row(y) + mask.width, marks.row(y),
                   [reader](uint8_t pixel) { return reader.marked(pixel); });
  }
  return marks;
}

bool marks_are_filled(const Raster& marks) {
  constexpr int kThickestHalfLine = 6;
  Raster background = marks;
  for (uint8_t& value : background.bytes) value ^= 1;
  const auto interior = std::ranges::count(widen(background, kThickestHalfLine).bytes, 0);
  return 3 * interior > std::ranges::count(marks.bytes, 1);
}

Raster widen(const Raster& marks, int radius) {
  Raster wide(marks.width, marks.height);
  dilate(marks.bytes, marks.width, radius, wide.bytes);
  return wide;
}

}  // namespace radial::rbfnn
