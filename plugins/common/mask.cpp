#include "plugins/common/mask.hpp"

#include <algorithm>

namespace radial {
namespace {

/// Sets each pixel of `to` whose neighbour `dx` to the right in `from` is set.
void add_shifted(const uint8_t* from, int dx, int width, uint8_t* to) {
  for (int x = std::max(0, -dx), end = std::min(width, width - dx); x < end; ++x) {
    to[x] |= from[x + dx];
  }
}

}  // namespace

bool has_light_background(const Image& grey) {
  int64_t light = 0;
  for (int y = 0; y < grey.height; ++y) {
    light += std::count_if(grey.row(y), grey.row(y) + grey.width,
                           [](uint8_t pixel) { return pixel >= 128; });
  }
  return 2 * light > int64_t{grey.width} * grey.height;
}

MaskReader::MaskReader(const Image& grey) : background_(has_light_background(grey) ? 255 : 0) {
  uint8_t strongest = 0;
  for (int y = 0; y < grey.height; ++y) {
    for (int x = 0; x < grey.width; ++x)
      strongest = std::max(strongest, uint8_t(grey.row(y)[x] ^ background_));
  }
  faint_ = strongest / 10;
}

void dilate(const std::vector<uint8_t>& map, int width, int radius, std::vector<uint8_t>& wide) {
  const int height = int(map.size()) / width;
  wide.assign(map.size(), 0);
  std::vector<uint8_t> chord;
  for (int y = 0; y < height; ++y) {
    // From the rim of the disc to its middle, each chord holds the one before.
    const uint8_t* row = &map[size_t(y) * width];
    chord.assign(row, row + width);
    for (int dy = radius, reach = 0; dy >= 0; --dy) {
      while ((reach + 1) * (reach + 1) + dy * dy <= radius * radius) {
        ++reach;
        for (const int dx : {-reach, reach}) add_shifted(row, dx, width, chord.data());
      }
      for (const int to : {y - dy, y + dy}) {
        if (to >= 0 && to < height) add_shifted(chord.data(), 0, width, &wide[size_t(to) * width]);
      }
    }
  }
}

}  // namespace radial
