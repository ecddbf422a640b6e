#include <fmt/core.h>
#include <gst/app/gstappsink.h>
#include <gst/base/gstbasesrc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <radial/files.hpp>
#include <radial/plugin.hpp>

#include "engine/video/video.hpp"
#include "plugins/gstreamer/launched.hpp"

namespace radial::gst {
namespace {

constexpr std::array<std::string_view, 9> kVideoExtensions{".avi", ".m4v", ".mkv", ".mov", ".mp4",
                                                           ".mpg", ".ogv", ".ts",  ".webm"};

// Upright, as a phone's rotation tag asks.
constexpr const char* kDecoder =
    "uridecodebin name=radial_decoder caps=video/x-raw expose-all-streams=false ! videoconvert ! "
    "videoflip video-direction=auto";

GstPadProbeReturn answer_allocation(GstPad* /*pad*/, GstPadProbeInfo* probe, gpointer /*unused*/) {
  GstQuery* query = GST_PAD_PROBE_INFO_QUERY(probe);
  if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION) return GST_PAD_PROBE_OK;
  allow_any_stride(query);
  return GST_PAD_PROBE_HANDLED;
}

// A bin, such as rtspsrc, says whether it is live only once it has connected.
bool may_be_live(GstElement* element) {
  if (!GST_OBJECT_FLAG_IS_SET(element, GST_ELEMENT_FLAG_SOURCE)) return false;
  return !GST_IS_BASE_SRC(element) || gst_base_src_is_live(GST_BASE_SRC(element)) ||
         g_object_class_find_property(G_OBJECT_GET_CLASS(element), "fd") != nullptr;
}

class GstSrc final : public Source {
  static constexpr GstClockTime kPoll = 50 * GST_MSECOND;

  Output<Image> out_{this, "out", "The frames, with their times"};
  Param<std::string> pipeline_{this, "pipeline", std::nullopt,
                               "A GStreamer description that ends in raw video, such as v4l2src"};
  Param<Path> location_{this, "location", std::nullopt,
                        "In place of that, a video file, a pattern or a folder"};
  Param<std::string> uri_{this, "uri", std::nullopt, "Or a stream, such as rtsp://camera/main"};
  Param<int> queue_{
      this,
      "queue",
      2,
      "How many may wait. Beyond that a file pauses, and a live source drops the oldest",
      {.min = 1, .max = 1000, .unit = "frames"}};
  Param<double> timeout_{this,
                         "timeout",
                         10,
                         "Fail after this long without a frame; 0 waits for ever",
                         {.min = 0, .unit = "s"}};

  bool live_ = false;
  Path file_;  // that pipeline= reads
  LumaReader luma_;
  std::optional<Patience> patience_;
  std::optional<double> progress_;
  gint64 duration_ = 0;
  int64_t frames_ = 0;
  std::atomic<bool> drops_ = false;
  std::atomic<int> waiting_ = 0;
  std::atomic<int64_t> dropped_ = 0;
  std::optional<Launched> launched_;  // after what its threads touch, so that it stops first
  Owned<GstElement> sink_;

  std::string description() const {
    return pipeline_.optional().value_or(kDecoder) +
           " ! videoconvert ! appsink name=radial_end sync=false enable-last-sample=false";
  }

  void prepare() override {
    if (int{pipeline_.given()} + int{location_.given()} + int{uri_.given()} != 1)
      throw UsageError("expected one of pipeline=, location= and uri=");
    const Launched trial(description());
    if (uri_.given() && !gst_uri_is_valid(uri_->c_str()))
      throw UsageError(fmt::format("uri: expected SCHEME://..., found '{}'", *uri_));
    if (uri_.given())
      g_object_set(trial.element("radial_decoder").get(), "uri", uri_->c_str(), nullptr);
    if (const auto files = trial.files(GST_ELEMENT_FLAG_SOURCE); !files.empty()) file_ = files[0];
    live_ = !location_.given() && !is_regular_file(file_) &&
            std::ranges::any_of(trial.elements(), may_be_live);
  }

  bool live() const override { return live_; }
  std::optional<double> progress() const override { return progress_; }

  std::vector<Item> items() override {
    if (location_.given()) return find_items(*location_, kVideoExtensions);
    return {Item{.name = file_.empty() ? name() : file_.stem().string(), .path = file_}};
  }

  void open(const Item& item) override {
    close();
    launched_.emplace(description());
    if (const Owned<GstElement> decoder = launched_->element("radial_decoder")) {
      g_autofree gchar* uri =
          uri_.given() ? g_strdup(uri_->c_str()) : gst_filename_to_uri(item.path.c_str(), nullptr);
      g_object_set(decoder.get(), "uri", uri, nullptr);
    }
    attach_sink();
    const GstStateChangeReturn paused =
        gst_element_set_state(launched_->pipeline(), GST_STATE_PAUSED);
    if (paused == GST_STATE_CHANGE_FAILURE) return;  // read() finds the cause on the bus
    drops_ = paused == GST_STATE_CHANGE_NO_PREROLL;
    gst_app_sink_set_max_buffers(sink(), drops_ ? 0 : guint(*queue_));
    gst_element_set_state(launched_->pipeline(), GST_STATE_PLAYING);
  }

  GstAppSink* sink() const { return GST_APP_SINK(sink_.get()); }

  void attach_sink() {
    sink_ = launched_->element("radial_end");
    gst_app_sink_set_caps(sink(), readable_caps(out_.wish().grey).get());
    GstAppSinkCallbacks callbacks{.new_sample = [](GstAppSink* from, gpointer self) {
      static_cast<GstSrc*>(self)->make_room(from);
      return GST_FLOW_OK;
    }};
    gst_app_sink_set_callbacks(sink(), &callbacks, this, nullptr);
    const Owned<GstPad> pad(gst_element_get_static_pad(sink_.get(), "sink"));
    gst_pad_add_probe(pad.get(), GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, answer_allocation, nullptr,
                      nullptr);
  }

  // On GStreamer's thread. The appsink could drop frames itself, but would not count them.
  void make_room(GstAppSink* from) {
    if (++waiting_ <= *queue_ || !drops_) return;
    if (const Owned<GstSample> oldest{gst_app_sink_try_pull_sample(from, 0)}) {
      --waiting_;
      ++dropped_;
    }
  }

  bool read(Step& step) override {
    if (!patience_) patience_.emplace(*timeout_);
    const auto relay = [this](std::string_view text) { warn(text); };
    if (const Owned<GstSample> sample{gst_app_sink_try_pull_sample(sink(), kPoll)}) {
      patience_.reset();
      launched_->attend(relay);
      write(sample.get(), step);
      return true;
    }
    // A sink that never started also says that it has ended, so the bus decides.
    const bool drained = gst_app_sink_is_eos(sink());
    launched_->attend(relay, std::chrono::milliseconds(drained && !launched_->ended() ? 50 : 0));
    if (launched_->error()) throw InputError(*launched_->error());
    if (patience_->run_out())
      throw InputError(
          fmt::format("no frame came for {:g} s; timeout= sets how long to wait", *timeout_));
    return !drained || !launched_->ended();
  }

  void write(GstSample* sample, Step& step) {
    ++frames_;
    --waiting_;
    GstVideoInfo info;
    gst_video_info_from_caps(&info, gst_sample_get_caps(sample));
    GstBuffer* buffer = gst_sample_get_buffer(sample);
    const GstSegment* segment = gst_sample_get_segment(sample);
    const GstClockTime start =
        segment->format == GST_FORMAT_TIME
            ? gst_segment_to_running_time(segment, GST_FORMAT_TIME, GST_BUFFER_PTS(buffer))
            : GST_BUFFER_PTS(buffer);
    step.time = frame_time(start, GST_BUFFER_DURATION(buffer));
    out_.set_format({.timed = true, .rate = double(info.fps_n) / info.fps_d});

    auto frame = std::make_shared<MappedFrame>(buffer, info);
    Image& image = step.write(out_) = frame->image(luma_);
    if (!image.owner) image.owner = std::move(frame);

    if (step.number() == 0)
      gst_element_query_duration(launched_->pipeline(), GST_FORMAT_TIME, &duration_);
    if (duration_ > 0 && step.time.start)
      progress_ = std::min(1.0, double(*step.time.start) / double(duration_));
  }

  void close() {
    if (!launched_) return;
    sink_.reset();
    launched_.reset();
    waiting_ = 0;
    patience_.reset();
    progress_.reset();
    duration_ = 0;
  }

  void finish() override {
    close();
    if (dropped_ > 0) {
      warn(fmt::format("dropped {} of {} frames, which came faster than they were processed",
                       dropped_.load(), dropped_ + frames_));
    }
  }

  void report(Report& report) const override {
    report.add("frames", frames_);
    report.add("dropped", dropped_.load(), "frames");
  }
};

}  // namespace

RADIAL_NODE(GstSrc, "gstsrc", "Reads cameras, streams and video files through GStreamer");

}  // namespace radial::gst
