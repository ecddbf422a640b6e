#include "engine/video/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <radial/error.hpp>
#include <vector>

namespace radial::gst {
namespace {

struct PixelFormat {
  GstVideoFormat format;
  Layout layout;
  int depth = 8;
  bool padded = false;  // the fourth byte is undefined, and would pass for alpha
};

constexpr std::array kPixelFormats{
    PixelFormat{GST_VIDEO_FORMAT_BGR, Layout::bgr},
    PixelFormat{GST_VIDEO_FORMAT_RGB, Layout::rgb},
    PixelFormat{GST_VIDEO_FORMAT_BGRA, Layout::bgra},
    PixelFormat{GST_VIDEO_FORMAT_RGBA, Layout::rgba},
    PixelFormat{GST_VIDEO_FORMAT_GRAY8, Layout::grey},
    PixelFormat{
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? GST_VIDEO_FORMAT_GRAY16_LE : GST_VIDEO_FORMAT_GRAY16_BE,
        Layout::grey, 16},
    PixelFormat{GST_VIDEO_FORMAT_BGRx, Layout::bgra, 8, true},
    PixelFormat{GST_VIDEO_FORMAT_RGBx, Layout::rgba, 8, true},
};

void copy_rows(const Image& image, const GstVideoInfo& info, GstBuffer* buffer) {
  GstMapInfo map;
  gst_buffer_map(buffer, &map, GST_MAP_WRITE);
  const auto stride = size_t(info.stride[0]);
  for (int y = 0; y < image.height; ++y) {
    uint8_t* row = map.data + size_t(y) * stride;
    std::memcpy(row, image.row(y), image.row_bytes());
    std::fill(row + image.row_bytes(), row + stride, 0);
  }
  gst_buffer_unmap(buffer, &map);
}

}  // namespace

Owned<GstCaps> readable_caps(bool grey) {
  std::vector<GstVideoFormat> formats;
  for (const PixelFormat& known : kPixelFormats) {
    if (grey || !known.padded) formats.push_back(known.format);
  }
  if (grey) formats.insert(formats.end(), kLumaFormats.begin(), kLumaFormats.end());
  return Owned<GstCaps>(gst_video_make_raw_caps(formats.data(), guint(formats.size())));
}

void allow_any_stride(GstQuery* allocation) {
  gst_query_add_allocation_meta(allocation, GST_VIDEO_META_API_TYPE, nullptr);
}

MappedFrame::MappedFrame(GstBuffer* buffer, const GstVideoInfo& info) {
  const bool too_small =
      gst_buffer_get_video_meta(buffer) == nullptr && gst_buffer_get_size(buffer) < info.size;
  if (!too_small && gst_video_frame_map(&frame_, &info, buffer, GST_MAP_READ)) return;
  throw InputError(fmt::format("expected a {}x{} {} frame of {} bytes, found {} bytes", info.width,
                               info.height, info.finfo->name, info.size,
                               gst_buffer_get_size(buffer)));
}

Image MappedFrame::image(LumaReader& luma) const {
  if (GST_VIDEO_INFO_IS_YUV(&frame_.info)) return luma.read(frame_);
  const PixelFormat& format =
      *std::ranges::find(kPixelFormats, GST_VIDEO_FRAME_FORMAT(&frame_), &PixelFormat::format);
  return {.width = frame_.info.width,
          .height = frame_.info.height,
          .layout = format.layout,
          .depth = format.depth,
          .stride = frame_.info.stride[0],
          .pixels = static_cast<uint8_t*>(frame_.data[0])};
}

Owned<GstBuffer> MappedFrame::plain_buffer(const GstVideoInfo& info) const {
  if (std::ranges::equal(frame_.info.stride, info.stride) &&
      std::ranges::equal(frame_.info.offset, info.offset))
    return Owned<GstBuffer>(gst_buffer_ref(frame_.buffer));

  Owned<GstBuffer> buffer(gst_buffer_new_allocate(nullptr, info.size, nullptr));
  GstVideoFrame copy;
  gst_video_frame_map(&copy, &info, buffer.get(), GST_MAP_WRITE);
  gst_video_frame_copy(&copy, &frame_);
  gst_video_frame_unmap(&copy);
  return buffer;
}

GstVideoInfo video_info(const Image& image) {
  const auto format = std::ranges::find_if(kPixelFormats, [&](const PixelFormat& known) {
    return known.layout == image.layout && known.depth == image.depth;
  });
  if (format == kPixelFormats.end()) throw Error("GStreamer takes colour in 8 bits, found 16");
  GstVideoInfo info;
  gst_video_info_set_format(&info, format->format, guint(image.width), guint(image.height));
  return info;
}

Owned<GstBuffer> to_buffer(const Image& image, const GstVideoInfo& info) {
  if (image.owner && image.stride == info.stride[0] && size_t(image.stride) == image.row_bytes()) {
    using Owner = std::shared_ptr<void>;
    return Owned<GstBuffer>(gst_buffer_new_wrapped_full(
        GST_MEMORY_FLAG_READONLY, image.pixels, info.size, 0, info.size, new Owner(image.owner),
        [](gpointer owner) { delete static_cast<Owner*>(owner); }));
  }
  Owned<GstBuffer> buffer(gst_buffer_new_allocate(nullptr, info.size, nullptr));
  copy_rows(image, info, buffer.get());
  return buffer;
}

FrameTime frame_time(GstClockTime start, GstClockTime duration) {
  const auto known = [](GstClockTime time) {
    return GST_CLOCK_TIME_IS_VALID(time) ? std::optional(int64_t(time)) : std::nullopt;
  };
  return {known(start), known(duration)};
}

}  // namespace radial::gst
