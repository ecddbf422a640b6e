#include "plugins/output/score/thumbnail.hpp"

#include <png.h>

#include <algorithm>
#include <radial/error.hpp>

namespace radial::output {

std::vector<uint8_t> thumbnail_png(const Image& grey) {
  constexpr int kLongestSide = 800;
  const int factor = (std::max(grey.width, grey.height) + kLongestSide - 1) / kLongestSide;
  const int width = (grey.width + factor - 1) / factor;
  const int height = (grey.height + factor - 1) / factor;

  std::vector<uint8_t> small;
  for (int top = 0; top < grey.height; top += factor) {
    for (int left = 0; left < grey.width; left += factor) {
      int sum = 0;
      int count = 0;
      for (int y = top; y < std::min(top + factor, grey.height); ++y) {
        for (int x = left; x < std::min(left + factor, grey.width); ++x, ++count)
          sum += grey.row(y)[x];
      }
      small.push_back(uint8_t(sum / count));
    }
  }

  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = png_uint_32(width),
                   .height = png_uint_32(height),
                   .format = PNG_FORMAT_GRAY};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::vector<uint8_t> png(size);
  if (png_image_write_to_memory(&header, png.data(), &size, 0, small.data(), 0, nullptr) == 0)
    throw Error(header.message);
  png.resize(size);
  return png;
}

}  // namespace radial::output
