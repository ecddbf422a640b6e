#include "plugins/common/grey.hpp"

#include <algorithm>

#include "plugins/common/pixels.hpp"

namespace radial {
namespace {

Image packed_in(std::vector<uint8_t>& buffer, const Image& like, Layout layout) {
  Image image{.width = like.width, .height = like.height, .layout = layout, .field = like.field};
  image.stride = ptrdiff_t(image.row_bytes());
  buffer.resize(image.row_bytes() * size_t(image.height));
  image.pixels = buffer.data();
  return image;
}

const uint16_t* wide_row(const Image& image, int y) {
  return reinterpret_cast<const uint16_t*>(image.row(y));
}

uint16_t largest_colour_sample(const Image& image) {
  const size_t samples = image.row_bytes() / 2;
  const bool has_fourth = channel_count(image.layout) == 4;
  uint16_t largest = 0;
  for (int y = 0; y < image.height; ++y) {
    const uint16_t* row = wide_row(image, y);
    for (size_t i = 0; i < samples; ++i)
      largest = std::max(largest, has_fourth && i % 4 == 3 ? uint16_t{0} : row[i]);
  }
  return largest;
}

}  // namespace

Image PixelConverter::eight_bit(const Image& image) {
  if (image.depth == 8) return image;
  const int shift = pixels::narrowing_shift(largest_colour_sample(image));
  Image narrow = packed_in(narrowed_, image, image.layout);
  for (int y = 0; y < image.height; ++y) {
    std::transform(wide_row(image, y), wide_row(image, y) + narrow.row_bytes(), narrow.row(y),
                   [shift](uint16_t sample) { return uint8_t(std::min(sample >> shift, 255)); });
  }
  return narrow;
}

Image PixelConverter::grey(const Image& image) {
  Image narrow = eight_bit(image);
  if (narrow.layout == Layout::grey) return narrow;
  const pixels::ColourOrder order{channel_count(image.layout), has_red_first(image.layout)};
  Image grey = packed_in(grey_, image, Layout::grey);
  for (int y = 0; y < image.height; ++y)
    pixels::row_to_grey(narrow.row(y), order, size_t(image.width), grey.row(y));
  return grey;
}

}  // namespace radial
