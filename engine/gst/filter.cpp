#include "engine/gst/filter.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/gst/frame_description.hpp"
#include "engine/gst/messages.hpp"

namespace radial::gst {
namespace {

bool must_follow_caps(GstEvent* event) {
  return GST_EVENT_IS_STICKY(event) && GST_EVENT_TYPE(event) > GST_EVENT_CAPS &&
         GST_EVENT_TYPE(event) != GST_EVENT_EOS;
}

gboolean pass_on_held_event(GstPad* /*sink*/, GstEvent** event, gpointer source) {
  if (must_follow_caps(*event)) gst_pad_push_event(GST_PAD(source), gst_event_ref(*event));
  return TRUE;
}

gboolean keep_size_and_rate(GstCapsFeatures* /*features*/, GstStructure* fields, gpointer) {
  gst_structure_remove_fields(fields, "format", "colorimetry", "chroma-site", nullptr);
  return TRUE;
}

}  // namespace

Filter::Settings Filter::settings() const {
  const std::lock_guard lock(mutex_);
  return settings_;
}

void Filter::configure(Settings settings) {
  const std::lock_guard lock(mutex_);
  settings_ = std::move(settings);
  stale_ = true;
}

// No exception may pass through GStreamer's C.
template <class Action>
bool Filter::attempt(Action action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    post_error(element_, error);
    return false;
  }
}

void Filter::build() {
  stale_ = false;
  const Settings wanted = settings();
  Options options{.messages = std::bind_front(post_remark, element_)};
  if (wanted.backend == Backend::hardware) options.backend = wanted.backend;
  try {
    Pipeline built(describe_filter(wanted.pipeline), std::move(options));
    finish();
    pipeline_ = std::move(built);
  } catch (const Error& error) {
    if (!pipeline_ || !output_) throw;
    return post_remark(element_, Severity::warning,
                       fmt::format("the old pipeline stays: {}", error.what()));
  }
  if (reads_grey_.exchange(pipeline_->reads_grey()) != pipeline_->reads_grey())
    gst_pad_push_event(sink_, gst_event_new_reconfigure());
}

void Filter::finish() {
  if (!pipeline_) return;
  const RunReport report = std::exchange(pipeline_, std::nullopt)->finish();
  if (report.rows > 0) post_report(element_, report);
}

bool Filter::start() {
  return attempt([&] { build(); });
}

void Filter::stop() {
  attempt([&] { finish(); });
  input_.reset();
  output_.reset();
}

void Filter::announce(const GstVideoInfo& info) {
  if (output_ && gst_video_info_is_equal(&*output_, &info)) return;
  const Owned<GstCaps> caps(gst_video_info_to_caps(&info));
  if (!gst_pad_peer_query_accept_caps(source_, caps.get()) && !GST_PAD_IS_FLUSHING(source_)) {
    throw Error(fmt::format(
        "the next element does not take {} at {}x{}; put videoconvert, or videoscale, before it",
        info.finfo->name, info.width, info.height));
  }
  gst_pad_set_caps(source_, caps.get());
  if (!output_) gst_pad_sticky_events_foreach(sink_, pass_on_held_event, source_);
  output_ = info;
}

Owned<GstBuffer> Filter::filter(GstBuffer* buffer) {
  const MappedFrame frame(buffer, *input_);
  const Result result = pipeline_->process(
      frame.image(luma_), frame_time(GST_BUFFER_PTS(buffer), GST_BUFFER_DURATION(buffer)));
  post_labels(element_, result);

  const auto* picture = result.find<Image>();
  if (picture == nullptr) {
    announce(*input_);
    return frame.plain_buffer(*input_);
  }
  GstVideoInfo info = video_info(*picture);
  info.fps_n = input_->fps_n;
  info.fps_d = input_->fps_d;
  info.par_n = input_->par_n;
  info.par_d = input_->par_d;
  announce(info);
  return to_buffer(*picture, info);
}

GstFlowReturn Filter::chain(Owned<GstBuffer> buffer) {
  if (!input_) return GST_FLOW_NOT_NEGOTIATED;
  Owned<GstBuffer> out;
  const bool done = attempt([&] {
    if (stale_ || !pipeline_) build();
    out = filter(buffer.get());
  });
  if (!done) return GST_FLOW_ERROR;
  if (out.get() != buffer.get()) {
    const auto marks = GstBufferCopyFlags(GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS);
    gst_buffer_copy_into(out.get(), buffer.get(), marks, 0, gsize(-1));
  }
  buffer.reset();
  return gst_pad_push(source_, out.release());
}

bool Filter::handle_event(GstEvent* event) {
  const GstEventType type = GST_EVENT_TYPE(event);
  bool handled = true;
  if (type == GST_EVENT_CAPS) {
    GstCaps* caps = nullptr;
    gst_event_parse_caps(event, &caps);
    handled = gst_video_info_from_caps(&input_.emplace(), caps);
    if (!handled) input_.reset();
  }
  if (type == GST_EVENT_FLUSH_STOP && pipeline_) attempt([&] { pipeline_->flush(); });
  if (type == GST_EVENT_EOS) attempt([&] { finish(); });
  if ((type == GST_EVENT_EOS || type == GST_EVENT_GAP) && !output_ && input_) {
    // With no frame to go by, the input's caps let a sink preroll or a muxer end its file.
    const Owned<GstCaps> caps(gst_video_info_to_caps(&*input_));
    if (gst_pad_peer_query_accept_caps(source_, caps.get())) attempt([&] { announce(*input_); });
  }
  if (type != GST_EVENT_CAPS && (output_ || !must_follow_caps(event)))
    return gst_pad_event_default(sink_, GST_OBJECT(element_), event);
  gst_event_unref(event);  // the sink pad keeps it
  return handled;
}

// Any size will do, but one that downstream asks for comes first.
Owned<GstCaps> Filter::sink_caps(GstCaps* filter) const {
  Owned<GstCaps> readable = readable_caps(reads_grey_);
  const Owned<GstCaps> wanted(gst_caps_make_writable(gst_pad_peer_query_caps(source_, nullptr)));
  gst_caps_map_in_place(wanted.get(), keep_size_and_rate, nullptr);
  GstCaps* preferred = gst_caps_intersect(wanted.get(), readable.get());
  Owned<GstCaps> caps(gst_caps_merge(preferred, readable.release()));
  if (filter == nullptr) return caps;
  return Owned<GstCaps>(gst_caps_intersect_full(caps.get(), filter, GST_CAPS_INTERSECT_FIRST));
}

bool Filter::handle_query(GstQuery* query) {
  if (GST_QUERY_TYPE(query) == GST_QUERY_ALLOCATION) {
    allow_any_stride(query);
  } else if (GST_QUERY_TYPE(query) == GST_QUERY_CAPS) {
    GstCaps* filter = nullptr;
    gst_query_parse_caps(query, &filter);
    gst_query_set_caps_result(query, sink_caps(filter).get());
  } else {
    return gst_pad_query_default(sink_, GST_OBJECT(element_), query);
  }
  return true;
}

}  // namespace radial::gst
