// The frames that the edge benchmarks share, and their peer.
#pragma once

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <radial/image.hpp>
#include <vector>

#include "plugins/rbfnn/reference/rbfnn_inputs.h"
#include "tests/support/files.hpp"

namespace radial::bench {

inline rbfnn_image view_of(const cv::Mat& grey) {
  return {grey.data, grey.cols, grey.rows, ptrdiff_t(grey.step)};
}

inline Image image_of(const cv::Mat& grey) {
  return {
      .width = grey.cols, .height = grey.rows, .stride = ptrdiff_t(grey.step), .pixels = grey.data};
}

inline const std::vector<cv::Mat>& sample_photos() {
  static const std::vector<cv::Mat> kPhotos = [] {
    std::vector<cv::String> files;
    cv::glob(test::source_path("samples/photos/*.*g"), files);
    std::vector<cv::Mat> photos;
    for (const cv::String& file : files) photos.push_back(cv::imread(file, cv::IMREAD_GRAYSCALE));
    return photos;
  }();
  return kPhotos;
}

/// The sample photos side by side at their own scale, from the `first`, so that a large frame is
/// as busy as a small one.
inline cv::Mat mosaic(cv::Size size, size_t first = 0) {
  const cv::Size tile(320, 240);
  cv::Mat frame(size, CV_8U);
  for (int y = 0; y < size.height; y += tile.height) {
    for (int x = 0; x < size.width; x += tile.width) {
      const cv::Mat& photo = sample_photos()[first++ % sample_photos().size()];
      const cv::Rect place = cv::Rect({x, y}, tile) & cv::Rect({}, size);
      const cv::Point corner((photo.cols - tile.width) / 2, (photo.rows - tile.height) / 2);
      photo(cv::Rect(corner, place.size())).copyTo(frame(place));
    }
  }
  return frame;
}

/// The default teacher. It keeps its buffers from frame to frame.
struct OpenCvCanny {
  const cv::Mat& operator()(const cv::Mat& grey) {
    cv::GaussianBlur(grey, blurred, {5, 5}, 1.4);
    cv::Canny(blurred, edges, 50, 100);
    return edges;
  }

  cv::Mat blurred;
  cv::Mat edges;
};

}  // namespace radial::bench
