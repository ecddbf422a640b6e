// Grey straight from YUV, without the way round through RGB.
#pragma once

#include <gst/video/video.h>

#include <array>
#include <cstdint>
#include <radial/image.hpp>
#include <vector>

namespace radial::gst {

/// 8 bits a sample, and one chroma pair for two pixels of a row.
inline constexpr std::array kLumaFormats{
    GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_YV12, GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_NV21,
    GST_VIDEO_FORMAT_Y42B, GST_VIDEO_FORMAT_NV16, GST_VIDEO_FORMAT_YUY2, GST_VIDEO_FORMAT_UYVY};

/// Gives the grey that a picture file of the same colours would have: BT.601 luma at full range.
/// That is linear in Y, U and V whatever the video's own matrix and range, so it takes one pass.
class LumaReader {
 public:
  /// Where the Y plane already is that grey, as in JPEG, the image is a view of it with no owner.
  Image read(const GstVideoFrame& frame);

 private:
  ImagePool pool_;
  std::vector<int16_t> offsets_;
};

}  // namespace radial::gst
