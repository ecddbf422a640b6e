#include "plugins/vision/upright.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <cstring>

#include "plugins/vision/codecs/codec.hpp"

namespace radial::vision {
namespace {

// EXIF's 1 to 8; 1 is upright, and stands for data that says nothing.
int orientation_in(std::string_view exif) {
  if (exif.empty()) return 1;
  const std::string named = std::string("Exif\0\0", 6).append(exif);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(reinterpret_cast<const uint8_t*>(named.data()),
                              unsigned(named.size())),
      exif_data_unref);
  if (!data) throw std::bad_alloc();
  // Only the first directory: the second is the thumbnail's.
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

// Where the upright picture's pixels lie in the stored one, in bytes.
struct Walk {
  const uint8_t* corner;
  ptrdiff_t right;
  ptrdiff_t down;
};

// In bands, so that a walk down the stored columns stays in the cache.
template <size_t kPixelBytes>
void gather(const Walk& walk, Image& turned) {
  constexpr int kBand = 64;
  for (int left = 0; left < turned.width; left += kBand) {
    const int end = std::min(left + kBand, turned.width);
    for (int y = 0; y < turned.height; ++y) {
      const uint8_t* from = walk.corner + y * walk.down;
      uint8_t* to = turned.row(y);
      for (int x = left; x < end; ++x)
        std::memcpy(to + size_t(x) * kPixelBytes, from + x * walk.right, kPixelBytes);
    }
  }
}

}  // namespace

Image upright(const Image& image, std::string_view exif) {
  const int orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return image;

  const auto pixel_bytes = ptrdiff_t(image.row_bytes()) / image.width;
  Walk walk{image.pixels, pixel_bytes, image.stride};
  const auto reverse = [&](ptrdiff_t& step, int count) {
    walk.corner += (count - 1) * step;
    step = -step;
  };
  const bool transposed = orientation >= 5;
  if (transposed) std::swap(walk.right, walk.down);
  Image turned = new_picture(transposed ? image.height : image.width,
                             transposed ? image.width : image.height, image.layout, image.depth);
  const int mirroring = (orientation - 1) % 4;  // none, left to right, both, top to bottom
  if (mirroring == 1 || mirroring == 2) reverse(walk.right, turned.width);
  if (mirroring >= 2) reverse(walk.down, turned.height);

  if (image.layout == Layout::grey) {
    (image.depth == 8 ? gather<1> : gather<2>)(walk, turned);
  } else {
    (image.depth == 8 ? gather<3> : gather<6>)(walk, turned);
  }
  return turned;
}

}  // namespace radial::vision
