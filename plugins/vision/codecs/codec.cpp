#include "plugins/vision/codecs/codec.hpp"

#include <fmt/core.h>

#include <radial/error.hpp>

namespace radial::vision {

bool within_limits(int64_t width, int64_t height) {
  return width <= Image::kMaxSide && height <= Image::kMaxSide &&
         width * height <= Image::kMaxPixels;
}

void check_size(int64_t width, int64_t height) {
  if (!within_limits(width, height)) refuse_size(fmt::format("{}x{}", width, height));
}

void refuse_size(std::string_view found) {
  throw InputError(fmt::format("expected at most {} pixels a side and {} in all, found {}",
                               Image::kMaxSide, Image::kMaxPixels, found));
}

Image new_picture(int64_t width, int64_t height, Layout layout, int depth) {
  check_size(width, height);
  Image image{.width = int(width), .height = int(height), .layout = layout, .depth = depth};
  image.stride = ptrdiff_t(image.row_bytes());
  auto pixels = std::make_unique_for_overwrite<uint8_t[]>(image.row_bytes() * size_t(height));
  image.pixels = pixels.get();
  image.owner = std::move(pixels);
  return image;
}

std::vector<uint8_t*> rows_of(Image image) {
  std::vector<uint8_t*> rows(size_t(image.height));
  for (int y = 0; y < image.height; ++y) rows[size_t(y)] = image.row(y);
  return rows;
}

}  // namespace radial::vision
