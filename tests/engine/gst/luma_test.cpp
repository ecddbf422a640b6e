// Grey from YUV, against the textbook way through RGB.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "engine/video/video.hpp"

namespace radial::test {
namespace {

struct Standard {
  const char* colorimetry;
  double red;
  double blue;
  bool full_range;
};

uint8_t& component_at(GstVideoFrame& frame, int component, int x, int y) {
  const GstVideoFormatInfo* format = frame.info.finfo;
  return GST_VIDEO_FRAME_COMP_DATA(
      &frame,
      component)[(y >> format->h_sub[component]) * GST_VIDEO_FRAME_COMP_STRIDE(&frame, component) +
                 (x >> format->w_sub[component]) * format->pixel_stride[component]];
}

double grey_by_rgb(GstVideoFrame& frame, int x, int y, const Standard& standard) {
  const double luma = standard.full_range ? component_at(frame, 0, x, y)
                                          : (component_at(frame, 0, x, y) - 16) * 255.0 / 219;
  const auto chroma = [&](int component) {
    return (component_at(frame, component, x, y) - 128) * (standard.full_range ? 1 : 255.0 / 224);
  };
  const double red = luma + 2 * (1 - standard.red) * chroma(2);
  const double blue = luma + 2 * (1 - standard.blue) * chroma(1);
  const double green =
      (luma - standard.red * red - standard.blue * blue) / (1 - standard.red - standard.blue);
  return std::clamp(0.299 * red + 0.587 * green + 0.114 * blue, 0.0, 255.0);
}

double worst_luma_error(GstVideoFormat format, const Standard& standard, int width, int height) {
  GstVideoInfo info;
  gst_video_info_set_format(&info, format, guint(width), guint(height));
  gst_video_colorimetry_from_string(&info.colorimetry, standard.colorimetry);
  std::vector<uint8_t> bytes(info.size);
  std::ranges::generate(bytes, std::minstd_rand(unsigned(width)));
  const gst::Owned<GstBuffer> buffer(gst_buffer_new_memdup(bytes.data(), bytes.size()));

  gst::LumaReader reader;
  const gst::MappedFrame mapped(buffer.get(), info);
  const Image grey = mapped.image(reader);
  GstVideoFrame frame;
  gst_video_frame_map(&frame, &info, buffer.get(), GST_MAP_READ);
  double worst = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      worst = std::max(worst, std::abs(grey.row(y)[x] - grey_by_rgb(frame, x, y, standard)));
  }
  gst_video_frame_unmap(&frame);
  return worst;
}

TEST_CASE("every YUV format, matrix and range gives the grey of its colours, rounded") {
  gst_init(nullptr, nullptr);
  for (const Standard& standard :
       {Standard{"bt601", 0.299, 0.114, false}, Standard{"bt709", 0.2126, 0.0722, false},
        Standard{"1:4:0:0", 0.299, 0.114, true}, Standard{"1:3:0:0", 0.2126, 0.0722, true},
        Standard{"bt2020", 0.2627, 0.0593, false}}) {
    for (const GstVideoFormat format : gst::kLumaFormats) {
      INFO(std::string(gst_video_format_to_string(format)), " ", std::string(standard.colorimetry));
      CHECK(worst_luma_error(format, standard, 131, 37) < 0.57);
      CHECK(worst_luma_error(format, standard, 1, 1) < 0.57);
    }
  }
}

}  // namespace
}  // namespace radial::test
