#include "plugins/vision/opaque.hpp"

#include <algorithm>
#include <limits>

#include "plugins/vision/codecs/codec.hpp"

namespace radial::vision {
namespace {

// A new picture, each of whose pixels `convert` fills from the BGRA pixel at its place.
template <class Sample, Layout kLayout, class Convert>
Image map_pixels(const Image& bgra, Convert convert) {
  Image result = new_picture(bgra.width, bgra.height, kLayout, bgra.depth);
  const auto width = size_t(bgra.width);
  for (int y = 0; y < bgra.height; ++y) {
    const auto* from = reinterpret_cast<const Sample*>(bgra.row(y));
    auto* to = reinterpret_cast<Sample*>(result.row(y));
    for (size_t x = 0; x < width; ++x) convert(from + 4 * x, to + channel_count(kLayout) * x);
  }
  return result;
}

template <class Sample>
Image over_white(const Image& bgra) {
  constexpr uint32_t kFull = std::numeric_limits<Sample>::max();
  uint32_t any_alpha = 0;
  uint32_t every_alpha = kFull;
  uint32_t every_sample = kFull;
  Image blended = map_pixels<Sample, Layout::bgr>(bgra, [&](const Sample* from, Sample* to) {
    const uint32_t alpha = from[3];
    any_alpha |= alpha;
    every_alpha &= alpha;
    for (int i = 0; i < 3; ++i) {
      to[i] =
          Sample(alpha == kFull ? from[i]
                                : (from[i] * alpha + kFull * (kFull - alpha) + kFull / 2) / kFull);
      every_sample &= to[i];
    }
  });
  if (every_sample != kFull || every_alpha == kFull) return blended;
  if (any_alpha != 0)
    return map_pixels<Sample, Layout::grey>(bgra,
                                            [](const Sample* from, Sample* to) { *to = from[3]; });
  // A fourth channel of nothing but zeros is padding, as in a screenshot's BMP.
  return map_pixels<Sample, Layout::bgr>(
      bgra, [](const Sample* from, Sample* to) { std::copy_n(from, 3, to); });
}

}  // namespace

Image opaque(const Image& image) {
  if (image.layout != Layout::bgra) return image;
  return image.depth == 8 ? over_white<uint8_t>(image) : over_white<uint16_t>(image);
}

}  // namespace radial::vision
