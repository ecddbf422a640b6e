#include "plugins/rbfnn/train/marks.hpp"

#include <algorithm>

#include "plugins/common/mask.hpp"

namespace radial::rbfnn {
namespace {

/// Sets each pixel of `to` whose neighbour `dx` to the right in `from` is set.
void add_shifted(const uint8_t* from, int dx, int width, uint8_t* to) {
  for (int x = std::max(0, -dx), end = std::min(width, width - dx); x < end; ++x) {
    to[x] |= from[x + dx];
  }
}

}  // namespace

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
  std::vector<uint8_t> run(marks.width);
  for (int y = 0; y < marks.height; ++y) {
    // From the rim of the disc to its middle, each chord holds the one before.
    std::copy_n(marks.row(y), marks.width, run.data());
    for (int dy = radius, reach = 0; dy >= 0; --dy) {
      while ((reach + 1) * (reach + 1) + dy * dy <= radius * radius) {
        ++reach;
        for (const int dx : {-reach, reach}) add_shifted(marks.row(y), dx, marks.width, run.data());
      }
      for (const int to : {y - dy, y + dy}) {
        if (to >= 0 && to < marks.height) add_shifted(run.data(), 0, marks.width, wide.row(to));
      }
    }
  }
  return wide;
}

}  // namespace radial::rbfnn
