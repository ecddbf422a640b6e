#pragma once

#include <opencv2/core/mat.hpp>
#include <radial/image.hpp>

namespace radial::vision {

/// A header over the image's own pixels.
inline cv::Mat as_mat(const Image& image) {
  const int type = CV_MAKETYPE(image.depth == 8 ? CV_8U : CV_16U, channel_count(image.layout));
  return {image.height, image.width, type, image.pixels, size_t(image.stride)};
}

}  // namespace radial::vision
