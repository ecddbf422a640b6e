#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <radial/pipeline.hpp>
#include <string>

#include "engine/video/video.hpp"

namespace radial::gst {

/// What the radialfilter element does. Its output's size and format are only known once a frame has
/// been through the pipeline, so, like a decoder, it sets its source caps as it goes.
class Filter {
 public:
  static constexpr const char* kDefaultPipeline = "rbfnn";

  struct Settings {
    std::string pipeline = kDefaultPipeline;
    Backend backend = Backend::software;
  };

  Filter(GstElement* element, GstPad* sink, GstPad* source)
      : element_(element), sink_(sink), source_(source) {}

  /// On any thread. A change takes effect at the next frame.
  Settings settings() const;
  void configure(Settings settings);

  /// These report what fails as an error on the bus.
  bool start();
  void stop();
  GstFlowReturn chain(Owned<GstBuffer> buffer);
  bool handle_event(GstEvent* event);
  bool handle_query(GstQuery* query);

 private:
  template <class Action>
  bool attempt(Action action);

  void build();
  void finish();
  Owned<GstBuffer> filter(GstBuffer* buffer);
  void announce(const GstVideoInfo& info);
  Owned<GstCaps> sink_caps(GstCaps* filter) const;

  GstElement* element_;
  GstPad* sink_;
  GstPad* source_;

  mutable std::mutex mutex_;
  Settings settings_;
  std::atomic<bool> stale_ = true;
  std::atomic<bool> reads_grey_ = true;  // until a pipeline says otherwise, any format may link

  // The streaming thread's.
  std::optional<Pipeline> pipeline_;
  std::optional<GstVideoInfo> input_;
  std::optional<GstVideoInfo> output_;
  LumaReader luma_;
};

}  // namespace radial::gst
