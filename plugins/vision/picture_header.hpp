// What must be known of a picture file before OpenCV is trusted with it.
#pragma once

#include <cstdint>
#include <string_view>

namespace radial::vision {

/// Known for JPEG and PNG. Other formats keep the defaults.
struct PictureHeader {
  int64_t width = 0;
  int64_t height = 0;
  bool complete = true;  ///< The file goes on to its end marker. OpenCV decodes half a JPEG.
  bool has_exif = false;
};

PictureHeader read_picture_header(std::string_view file);

}  // namespace radial::vision
