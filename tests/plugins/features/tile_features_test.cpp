#include "plugins/features/picture/tile_features.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <map>
#include <numbers>
#include <random>

#include "plugins/common/grey.hpp"
#include "tests/support/simd.hpp"

namespace radial::features {
namespace {

struct RandomPicture {
  RandomPicture(std::mt19937& random, int width, int height, Layout layout, int contrast) {
    image = {.width = width, .height = height, .layout = layout};
    image.stride = ptrdiff_t(image.row_bytes()) + 3;
    bytes.resize(size_t(image.stride * height));
    for (uint8_t& byte : bytes) byte = uint8_t(128 - contrast / 2 + random() % unsigned(contrast));
    image.pixels = bytes.data();
  }
  std::vector<uint8_t> bytes;
  Image image;
};

// The features of a whole grey picture by their definitions, in floating point, under their names.
std::map<std::string, double> defined_features(const Image& grey, int grid) {
  std::map<std::string, double> sums;
  const double pixels = grey.width * grey.height;
  const auto at = [&](int x, int y) { return int(grey.row(y)[x]); };
  double slopes = pixels;
  for (int y = 0; y < grey.height; ++y) {
    for (int x = 0; x < grey.width; ++x) {
      sums["mean.y" + std::to_string(y * grid / grey.height) + "x" +
           std::to_string(x * grid / grey.width)] += at(x, y) * grid * grid / pixels;
      sums["grey." + std::to_string(at(x, y) / 16 * 16)] += 1 / pixels;
      if (x == 0 || y == 0 || x == grey.width - 1 || y == grey.height - 1) continue;
      const int gx = at(x + 1, y) - at(x - 1, y);
      const int gy = at(x, y + 1) - at(x, y - 1);
      const int slope = std::abs(gx) + std::abs(gy);
      sums["slope." + std::to_string(slope < 4 ? 0 : 1 << int(std::log2(slope)))] +=
          1.0 / (grey.width - 2) / (grey.height - 2);
      sums["hog.y0x0." +
           std::to_string((std::lround(std::atan2(gy, gx) * 8 / std::numbers::pi) + 8) % 8)] +=
          slope;
      slopes += slope;
    }
  }
  for (auto& [name, value] : sums) {
    value = name.starts_with("mean")
                ? 16 * value
                : 4096 * std::sqrt(name.starts_with("hog") ? value / slopes : value);
  }
  sums["hog.level"] = 4096 * std::log2(slopes / pixels);
  return sums;
}

TEST_CASE(
    "tile features are within 0.2% of full scale of their definitions, and directions within "
    "1.5%") {
  std::mt19937 random(1);
  for (const int contrast : {40, 256}) {
    const RandomPicture picture(random, 96, 64, Layout::grey, contrast);
    const TileDesign design{.grid = 4, .cells = 1, .histograms = true};
    const std::vector<std::string> names = tile_feature_names(design);
    std::vector<int32_t> raw(names.size());
    TileFeatures(design).extract(picture.image, picture.image, {0, 0, 96, 64}, raw.data());

    std::map<std::string, double> expected = defined_features(picture.image, 4);
    for (size_t i = 0; i < names.size(); ++i) {
      INFO(names[i]);
      CHECK(std::abs(raw[i] - expected[names[i]]) <=
            4096 * (names[i].starts_with("hog.y") ? 0.015 : 0.002));
    }
  }
}

TEST_CASE(
    "the tile unit gives the software's features, on every SIMD target, at a pixel and a feature a "
    "clock") {
  test::for_each_simd_target([] {
    std::mt19937 random(2);
    for (int round = 0; round < 60; ++round) {
      const auto below = [&](int limit) { return int(random() % unsigned(limit)); };
      const RandomPicture picture(random, 1 + below(70), 1 + below(round % 10 == 0 ? 900 : 20),
                                  Layout(below(5)), 2 << below(8));
      const TileDesign design{uint32_t(below(9)), uint32_t(below(5)), below(2) == 0,
                              round % 2 == 0};
      const size_t count = tile_feature_names(design).size();
      if (count == 0) continue;

      TileFeatures software(design);
      hw::sensor::TileUnit unit(design);
      PixelConverter converter;
      for (int again = 0; again < 2; ++again) {
        Rect tile{below(picture.image.width), below(picture.image.height)};
        tile = {tile.x, tile.y, picture.image.width - tile.x, picture.image.height - tile.y};
        std::vector<int32_t> fast(count);
        std::vector<int32_t> clocked(count);
        hw::sensor::Meter meter;
        software.extract(picture.image, converter.grey(picture.image), tile, fast.data());
        clock_tile(unit, meter, picture.image, tile, clocked.data());
        REQUIRE(fast == clocked);
        CHECK(meter.cycles == tile.width * tile.height + int64_t(count));
      }
    }
  });
}

}  // namespace
}  // namespace radial::features
