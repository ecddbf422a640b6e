#include <fmt/core.h>
#include <gst/app/gstappsrc.h>
#include <gst/base/gstbasesink.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <list>
#include <mutex>
#include <radial/files.hpp>
#include <radial/plugin.hpp>
#include <set>

#include "engine/video/video.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/gstreamer/launched.hpp"

namespace radial::gst {
namespace {

// A window would otherwise discard every frame of a pipeline that is slower than the video.
void keep_late_frames(GstBin* /*pipeline*/, GstBin* /*parent*/, GstElement* element,
                      gpointer /*unused*/) {
  if (GST_IS_BASE_SINK(element))
    g_object_set(element, "max-lateness", gint64{-1}, "qos", FALSE, nullptr);
}

// Points each filesink, unless it appends, at the draft of a file that appears whole or not at all.
std::list<AtomicFile> divert_filesinks(const Launched& launched) {
  std::list<AtomicFile> drafts;
  for (GstElement* element : launched.elements()) {
    if (G_OBJECT_TYPE_NAME(element) != std::string_view("GstFileSink")) continue;
    g_autofree gchar* location = nullptr;
    gboolean appends = FALSE;
    g_object_get(element, "location", &location, "append", &appends, nullptr);
    if (location != nullptr && !appends)
      g_object_set(element, "location", drafts.emplace_back(location).draft().c_str(), nullptr);
  }
  return drafts;
}

void require_distinct(const std::vector<Path>& files) {
  std::set<Path> seen;
  for (const Path& file : files) {
    std::error_code left_to_the_writer;
    if (is_other(file, left_to_the_writer)) continue;  // /dev/null takes all comers
    if (!seen.insert(weakly_canonical(file, left_to_the_writer)).second && !left_to_the_writer)
      throw UsageError(fmt::format("two of its sinks would both write {}", file.string()));
  }
}

class GstSink final : public Node, public FileWriter {
 public:
  // The run failed. What is streamed or written in place should still play; drafts are dropped.
  ~GstSink() override {
    if (frames_ == 0 || !launched_ || failed_) return;
    try {
      drain();
    } catch (const Error& error) {
      warn(error.what());
    }
  }

 private:
  static constexpr guint64 kMostWaiting = 2;
  static constexpr std::chrono::milliseconds kPoll{20};
  static constexpr double kUsualRate = 25;

  Input<Image> in_{this, "in", "Frames or pictures"};
  Param<std::string> pipeline_{this, "pipeline", "autovideosink",
                               "A GStreamer description that takes raw video, such as 'vp8enc ! "
                               "webmmux ! filesink location=out.webm'"};
  Param<double> rate_{this,
                      "rate",
                      std::nullopt,
                      "For pictures with no times of their own; by default 25",
                      {.min = 1e-3, .max = 1e4, .unit = "Hz"}};
  Param<double> timeout_{this,
                         "timeout",
                         30,
                         "Fail if the sink takes nothing for this long; 0 waits for ever",
                         {.min = 0, .unit = "s"}};

  std::vector<Path> paths_;
  PixelConverter converter_;
  std::optional<GstVideoInfo> info_;
  int64_t frames_ = 0;
  int64_t shift_ = 0;  // in nanoseconds: an item whose times start again follows on from the last
  int64_t end_ = 0;
  bool failed_ = false;

  std::mutex mutex_;
  std::condition_variable frame_left_;
  std::list<AtomicFile> drafts_;
  std::optional<Launched> launched_;  // after what its threads touch, so that it stops first
  Owned<GstElement> source_;

  std::string description() const {
    return "appsrc name=radial_start format=time max-bytes=0 ! videoconvert ! " + *pipeline_;
  }
  GstAppSrc* source() const { return GST_APP_SRC(source_.get()); }

  void prepare() override {
    const Launched trial(description());
    paths_ = trial.files(GST_ELEMENT_FLAG_SINK);
    require_distinct(paths_);
    for (const Path& input : trial.files(GST_ELEMENT_FLAG_SOURCE)) refuse_to_overwrite(input);
  }

  // The engine checks one file of a node. The rest are checked here, against each item as it comes.
  Path file_for(const Item& /*item*/) const override { return paths_.empty() ? Path() : paths_[0]; }

  void refuse_to_overwrite(const Path& input) const {
    std::error_code absent;
    for (const Path& path : paths_) {
      if (is_regular_file(path, absent) && equivalent(path, input, absent))
        throw UsageError(
            fmt::format("refusing to overwrite {}, which is an input of this run", path.string()));
    }
  }

  bool merges_items() const override { return true; }

  double rate() const {
    return rate_.optional().value_or(in_.format().rate > 0 ? in_.format().rate : kUsualRate);
  }

  void process(Step& step) override {
    if (step.number() == 0) refuse_to_overwrite(step.item().path);
    const Image& given = step.read(in_);
    const Image image = given.layout == Layout::grey ? given : converter_.eight_bit(given);
    const int64_t given_start = step.time.start.value_or(end_ - shift_);
    if (step.number() == 0) shift_ = std::max<int64_t>(0, end_ - given_start);
    const int64_t start = given_start + shift_;
    const int64_t duration = step.time.duration.value_or(std::llround(1e9 / rate()));
    if (!launched_) launch(start, step.item());
    announce(image);
    wait_until([&] { return gst_app_src_get_current_level_buffers(source()) < kMostWaiting; });
    if (launched_->ended()) return;  // the sink has had all that it wants

    Owned<GstBuffer> buffer = to_buffer(image, *info_);
    GST_BUFFER_PTS(buffer.get()) = GstClockTime(start);
    GST_BUFFER_DURATION(buffer.get()) = GstClockTime(duration);
    gst_app_src_push_buffer(source(), buffer.release());
    end_ = start + duration;
    ++frames_;
  }

  void launch(int64_t first_time, const Item& item) {
    for (const Path& path : paths_) std::filesystem::create_directories(path.parent_path());
    GstElement* pipeline = launched_.emplace(description()).pipeline();
    source_ = launched_->element("radial_start");
    // A camera's frames cannot be read again, so they go straight to disk, where a crash leaves
    // them.
    if (is_regular_file(item.path)) drafts_ = divert_filesinks(*launched_);
    for (GstElement* each : launched_->elements())
      keep_late_frames(nullptr, nullptr, each, nullptr);
    g_signal_connect(pipeline, "deep-element-added", G_CALLBACK(keep_late_frames), nullptr);

    const Owned<GstPad> pad(gst_element_get_static_pad(source_.get(), "src"));
    const auto wake = [](GstPad*, GstPadProbeInfo*, gpointer self) {
      auto& sink = *static_cast<GstSink*>(self);
      const std::lock_guard lock(sink.mutex_);
      sink.frame_left_.notify_one();
      return GST_PAD_PROBE_OK;
    };
    gst_pad_add_probe(pad.get(), GST_PAD_PROBE_TYPE_BUFFER, wake, this, nullptr);

    // The first frame is due now, however long the camera took to give it.
    const Owned<GstClock> clock(gst_system_clock_obtain());
    const GstClockTime now = gst_clock_get_time(clock.get());
    gst_pipeline_use_clock(GST_PIPELINE(pipeline), clock.get());
    gst_element_set_start_time(pipeline, GST_CLOCK_TIME_NONE);
    gst_element_set_base_time(pipeline, now - std::min(now, GstClockTime(first_time)));
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
  }

  void announce(const Image& image) {
    GstVideoInfo info = video_info(image);
    gst_util_double_to_fraction(rate(), &info.fps_n, &info.fps_d);
    if (info_ && gst_video_info_is_equal(&*info_, &info)) return;
    gst_app_src_set_caps(source(), Owned<GstCaps>(gst_video_info_to_caps(&info)).get());
    info_ = info;
  }

  // GStreamer's own blocking push would never return from a sink that has failed.
  template <class Condition>
  void wait_until(Condition met, std::chrono::milliseconds bus_wait = {}) {
    for (const Patience patience(*timeout_);;) {
      launched_->attend([this](std::string_view text) { warn(text); }, bus_wait);
      if (launched_->error()) fail(*launched_->error());
      std::unique_lock lock(mutex_);
      if (met() || launched_->ended()) return;
      if (patience.run_out())
        fail(fmt::format("the sink took nothing for {:g} s; timeout= sets how long to wait",
                         *timeout_));
      frame_left_.wait_for(lock, kPoll - bus_wait);
    }
  }

  [[noreturn]] void fail(const std::string& cause) {
    failed_ = true;
    throw Error(cause);
  }

  void drain() {
    gst_app_src_end_of_stream(source());
    wait_until([] { return false; }, kPoll);
    source_.reset();
    launched_.reset();
  }

  void finish() override {
    if (!launched_) return;
    drain();
    for (AtomicFile& draft : drafts_) draft.commit();
    drafts_.clear();
  }

  void report(Report& report) const override { report.add("frames", frames_); }
};

}  // namespace

RADIAL_NODE(GstSink, "gstsink", "Shows, encodes or streams frames through GStreamer");

}  // namespace radial::gst
