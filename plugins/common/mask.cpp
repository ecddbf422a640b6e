#include "plugins/common/mask.hpp"

#include <algorithm>

namespace radial {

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

}  // namespace radial
