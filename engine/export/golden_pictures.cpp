#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/export/golden.hpp"

namespace radial {
namespace {

constexpr size_t kMostPictures = 4;

// Odd, and small enough for a microcontroller's RAM and for a simulation of pulses.
Rect picture_size(const Chain& chain) {
  Rect size{.width = 47, .height = 33};
  for (const Vertex& vertex : chain.nodes()) {
    size.width = std::max(size.width, 2 * Chain::output_of(vertex).tile_width);
    size.height = std::max(size.height, 2 * Chain::output_of(vertex).tile_height);
  }
  return size;
}

// Overlapping discs of all contrasts, on a slope, with noise.
Image made_up_picture(Rect size, double noise, Dice& dice) {
  struct Disc {
    double x, y, radius, contrast;
  };
  std::vector<Disc> discs(6);
  for (Disc& disc : discs) {
    disc = {dice.share() * size.width, dice.share() * size.height,
            (0.1 + 0.3 * dice.share()) * size.height, 140 * dice.signed_share()};
  }
  Image picture = ImagePool().take(size.width, size.height);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      double level = 96 + 64.0 * x / size.width + noise * dice.signed_share();
      for (const Disc& disc : discs)
        level += std::hypot(x - disc.x, y - disc.y) < disc.radius ? disc.contrast : 0;
      picture.row(y)[x] = uint8_t(std::clamp(level, 0.0, 255.0));
    }
  }
  return picture;
}

// The top byte of its green: any grey picture will do, since the engine gets the same one.
Image middle_of(const Image& picture, Rect size) {
  Image cut =
      ImagePool().take(std::min(size.width, picture.width), std::min(size.height, picture.height));
  const int channels = channel_count(picture.layout);
  for (int y = 0; y < cut.height; ++y) {
    const uint8_t* row = picture.row((picture.height - cut.height) / 2 + y);
    for (int x = 0; x < cut.width; ++x) {
      const ptrdiff_t at = ((picture.width - cut.width) / 2 + x) * channels + (channels > 1);
      uint16_t deep = 0;
      if (picture.depth == 16) std::memcpy(&deep, row + 2 * at, sizeof deep);
      cut.row(y)[x] = picture.depth == 16 ? deep >> 8 : row[at];
    }
  }
  return cut;
}

}  // namespace

Cases golden_pictures(const Chain& chain, const std::optional<Description>& data) {
  const Rect size = picture_size(chain);
  Cases cases;
  if (data) {
    std::atomic<bool> enough = false;
    const auto keep = [&](const Packet& packet, bool /*new_item*/) {
      if (const auto* picture = std::get_if<Image>(&packet))
        cases.emplace_back(middle_of(*picture, size));
      enough = cases.size() >= kMostPictures;
    };
    chain.read(*data, keep, &enough);
  } else {
    Dice dice;
    for (const double noise : {3.0, 24.0}) cases.emplace_back(made_up_picture(size, noise, dice));
  }
  return cases;
}

}  // namespace radial
