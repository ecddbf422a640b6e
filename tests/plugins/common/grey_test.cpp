#include "plugins/common/grey.hpp"

#include <doctest/doctest.h>

#include <opencv2/imgproc.hpp>

#include "plugins/common/mask.hpp"
#include "plugins/vision/imgproc/mat.hpp"
#include "tests/support/simd.hpp"

namespace radial {
namespace {

Image view_of(const cv::Mat& mat, Layout layout) {
  return {mat.cols, mat.rows, layout, mat.depth() == CV_8U ? 8 : 16, ptrdiff_t(mat.step), mat.data};
}

TEST_CASE("grey is OpenCV's, for every layout, width and SIMD target") {
  const std::pair<Layout, int> conversions[] = {{Layout::bgr, cv::COLOR_BGR2GRAY},
                                                {Layout::rgb, cv::COLOR_RGB2GRAY},
                                                {Layout::bgra, cv::COLOR_BGRA2GRAY},
                                                {Layout::rgba, cv::COLOR_RGBA2GRAY}};
  test::for_each_simd_target([&] {
    cv::RNG random(1);
    for (const auto& [layout, code] : conversions) {
      for (const int width : {1, 5, 16, 21, 22, 63, 64, 257}) {
        cv::Mat whole(7, width + 3, CV_8UC(channel_count(layout)));
        random.fill(whole, cv::RNG::UNIFORM, 0, 256);
        const cv::Mat region = whole(cv::Rect(3, 1, width, 6));
        cv::Mat expected;
        cv::cvtColor(region, expected, code);
        PixelConverter converter;
        CHECK(cv::norm(vision::as_mat(converter.grey(view_of(region, layout))), expected,
                       cv::NORM_INF) == 0);
      }
    }
  });
}

TEST_CASE("8, 10, 12, 14 and 16 bits in a 16-bit picture all give the same grey") {
  const cv::Mat_<uint8_t> expected({1, 4}, {0, 7, 130, 250});
  for (const int factor : {1, 4, 16, 64, 256, 257}) {
    cv::Mat wide;
    expected.convertTo(wide, CV_16U, factor);
    PixelConverter converter;
    CHECK(cv::norm(vision::as_mat(converter.grey(view_of(wide, Layout::grey))), expected,
                   cv::NORM_INF) == 0);
  }
}

TEST_CASE("a mask is read the same however it was saved") {
  const std::vector<std::vector<uint8_t>> masks{{0, 0, 0, 255, 255},
                                                {0, 0, 0, 1, 1},
                                                {255, 255, 255, 0, 0},
                                                {0, 9, 0, 28, 255},
                                                {250, 255, 247, 3, 12}};
  for (const std::vector<uint8_t>& pixels : masks) {
    const MaskReader mask(view_of(cv::Mat(pixels), Layout::grey));
    for (size_t i = 0; i < pixels.size(); ++i) CHECK(mask.marked(pixels[i]) == (i >= 3));
  }
}

}  // namespace
}  // namespace radial
