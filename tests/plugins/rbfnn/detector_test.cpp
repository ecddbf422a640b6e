#include "plugins/rbfnn/detect/detector.hpp"

#include "tests/plugins/rbfnn/random_models.hpp"
#include "tests/support/simd.hpp"

namespace radial::rbfnn::test {
namespace {

void check_detector(const rbfnn_model& model, const rbfnn_image& image,
                    Detector::Scratch& scratch) {
  constexpr uint8_t kUntouched = 77;
  INFO("stage ", +model.front.stage, ", binary ", +model.binary, ", ", image.width, "x",
       image.height);
  const Raster result = reference_result(model, image);
  Raster expected(image.width + 2, image.height);
  std::ranges::fill(expected.bytes, kUntouched);
  const Raster blank = expected;
  for (int y = 0; y < image.height; ++y) std::copy_n(result.row(y), image.width, expected.row(y));
  radial::test::for_each_simd_target([&] {
    Raster found = blank;
    Detector(model).detect(image, {found.bytes.data(), found.width}, scratch);
    CHECK(found.bytes == expected.bytes);
  });
}

TEST_CASE("the SIMD detector gives the reference's bytes, and writes no others") {
  Detector::Scratch scratch;
  for (unsigned seed = 0; seed < 8; ++seed) {
    for_random_cases(seed, [&](const rbfnn_model& model, const rbfnn_image& image) {
      check_detector(model, image, scratch);
    });
  }
}

TEST_CASE("the arithmetic is still that for which saved models were trained") {
  uint32_t digest = 0;
  for_random_cases(0, [&](const rbfnn_model& model, const rbfnn_image& image) {
    for (const uint8_t byte : reference_result(model, image).bytes) digest = digest * 31 + byte;
  });
  CHECK(digest == 848430270U);
}

TEST_CASE("the largest network at its extremes overflows nothing") {
  std::mt19937 random(3);
  Detector::Scratch scratch;
  const Raster picture = random_picture(random, 70, 20);
  for (const int weight : {-RBFNN_MAX_WEIGHT, +RBFNN_MAX_WEIGHT}) {
    for (const int gain : {1, INT16_MAX}) {
      rbfnn_model model{.network = {9, RBFNN_MAX_UNITS, 8}, .gain = uint16_t(gain)};
      std::ranges::fill(model.network.units, rbfnn_unit{{}, RBFNN_MAX_WIDTH, int16_t(weight)});
      check_detector(model, picture.view(), scratch);
    }
  }
}

TEST_CASE("hysteresis follows a line that winds through the whole picture, and no other") {
  constexpr int kWidth = 190;
  constexpr int kHeight = 40;
  Hysteresis bits;
  bits.resize(kWidth, kHeight);
  const auto on_line = [](int x, int y) {
    return y < kHeight - 2 && (x % 2 == 0 || y == (x % 4 == 1 ? 0 : kHeight - 3));
  };
  for (int y = 0; y < kHeight; ++y) {
    std::fill_n(bits.edge_row(y), 3, 0);
    for (int x = 0; x < kWidth; ++x) {
      bits.weak_row(y)[x / 64] |= uint64_t{on_line(x, y) || y == kHeight - 1} << (x % 64);
    }
  }
  bits.edge_row(5)[1] = 1;
  bits.trace();
  int wrong = 0;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      wrong += int{((bits.edge_row(y)[x / 64] >> (x % 64) & 1) != 0) != on_line(x, y)};
    }
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace radial::rbfnn::test
