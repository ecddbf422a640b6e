// JPEG and PNG files of the kinds that OpenCV reads but cannot write.
#pragma once

#include <opencv2/core.hpp>
#include <string>

namespace radial::test {

struct JpegKind {
  enum class Colours : uint8_t { grey, ycbcr, rgb, cmyk, ycck };
  Colours colours = Colours::ycbcr;
  cv::Size subsampling{2, 2};
  bool progressive = false;
  unsigned restart_interval = 0;
};

std::string make_jpeg(const cv::Mat& bgr, const JpegKind& kind = {});

struct PngKind {
  int colour_type;  ///< As the standard numbers them: 0, 2, 3, 4 or 6.
  int depth;
  bool interlaced = false;
  bool has_trns = false;
};

/// Random samples.
std::string make_png(cv::Size size, const PngKind& kind);

/// The file with a segment or a chunk more, straight after its header.
std::string with_segment(std::string jpeg, int marker, const std::string& data);
std::string with_chunk(std::string png, const std::string& type, const std::string& data);
std::string png_chunk(const std::string& type, const std::string& data);

/// EXIF data of one entry, from the TIFF header on.
std::string exif_orientation(int orientation, bool big_endian);

/// As OpenCV writes it.
std::string encoded(const std::string& extension, const cv::Mat& picture);

}  // namespace radial::test
