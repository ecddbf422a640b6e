#pragma once

#include <opencv2/imgproc.hpp>
#include <radial/image.hpp>

namespace radial::vision {

/// A header over the image's own pixels.
inline cv::Mat as_mat(const Image& image) {
  const int type = CV_MAKETYPE(image.depth == 8 ? CV_8U : CV_16U, channel_count(image.layout));
  return {image.height, image.width, type, image.pixels, size_t(image.stride)};
}

inline void copy_as_bgr(const cv::Mat& pixels, Layout layout, cv::Mat& bgr) {
  if (layout == Layout::bgr) return pixels.copyTo(bgr);
  if (layout == Layout::grey) return cv::cvtColor(pixels, bgr, cv::COLOR_GRAY2BGR);
  cv::cvtColor(pixels, bgr,
               layout == Layout::bgra ? cv::COLOR_BGRA2BGR
                                      : cv::COLOR_RGB2BGR);  // either drops a fourth channel
}

}  // namespace radial::vision
