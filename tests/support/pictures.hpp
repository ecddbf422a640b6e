#pragma once

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>

#include "tests/support/files.hpp"

namespace radial::test {

inline cv::Mat sample_photo(const std::string& name) {
  return cv::imread(source_path("samples/photos/" + name + ".jpg"));
}

inline cv::Mat sample_texture(const std::string& name) {
  return cv::imread(source_path("samples/textures/" + name + ".jpg"));
}

inline cv::Mat noise_picture(cv::Size size, int type) {
  cv::Mat picture(size, type);
  cv::randu(picture, 0, picture.depth() == CV_8U ? 256 : 65536);
  return picture;
}

inline bool same_pixels(const cv::Mat& a, const cv::Mat& b) {
  return a.size() == b.size() && a.type() == b.type() && cv::norm(a, b, cv::NORM_INF) == 0;
}

}  // namespace radial::test
