// Between GStreamer's buffers and Radial's images, for radialfilter, gstsrc and gstsink alike.
#pragma once

#include <gst/video/video.h>

#include <radial/image.hpp>
#include <radial/step.hpp>

#include "engine/video/luma.hpp"
#include "engine/video/owned.hpp"

namespace radial::gst {

/// The formats that need no videoconvert. A reader of `grey` alone can take YUV too.
Owned<GstCaps> readable_caps(bool grey);

/// Lets upstream elements send frames with strides of their own, where they would otherwise copy.
void allow_any_stride(GstQuery* allocation);

/// A buffer, held and mapped for reading.
class MappedFrame {
 public:
  /// Throws InputError if the buffer does not hold what `info` describes.
  MappedFrame(GstBuffer* buffer, const GstVideoInfo& info);
  ~MappedFrame() { gst_video_frame_unmap(&frame_); }
  MappedFrame(const MappedFrame&) = delete;
  MappedFrame& operator=(const MappedFrame&) = delete;

  /// A view of the pixels, with no owner; or, for YUV, its grey as `luma` gives it.
  Image image(LumaReader& luma) const;

  /// The frame as every element can read it: itself, or a copy with the usual strides.
  Owned<GstBuffer> plain_buffer(const GstVideoInfo& info) const;

 private:
  GstVideoFrame frame_{};
};

/// Describes an image, at the usual strides. Throws Error for 16-bit colour.
GstVideoInfo video_info(const Image& image);

/// Shares the pixels if they have an owner and lie as `info` says; otherwise copies them.
Owned<GstBuffer> to_buffer(const Image& image, const GstVideoInfo& info);

/// Either may be GST_CLOCK_TIME_NONE.
FrameTime frame_time(GstClockTime start, GstClockTime duration);

}  // namespace radial::gst
