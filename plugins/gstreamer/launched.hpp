#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/video/owned.hpp"

namespace radial::gst {

/// A GStreamer pipeline that a node drives, with no main loop.
class Launched {
 public:
  /// Opens nothing. Throws UsageError for a description that GStreamer refuses.
  explicit Launched(const std::string& description);
  ~Launched();
  Launched(const Launched&) = delete;
  Launched& operator=(const Launched&) = delete;

  GstElement* pipeline() const { return pipeline_.get(); }
  Owned<GstElement> element(const char* name) const;
  /// Those within bins too.
  std::vector<GstElement*> elements() const;

  /// The local files that the elements with this flag, source or sink, name.
  std::vector<std::filesystem::path> files(GstElementFlags role) const;

  /// Reads the bus, waiting up to `patience` for a first message. Warnings go to `warn`.
  void attend(const std::function<void(std::string_view)>& warn,
              std::chrono::milliseconds patience = {});
  bool ended() const { return ended_; }
  /// The first error, with the name of its element.
  const std::optional<std::string>& error() const { return error_; }

 private:
  Owned<GstElement> pipeline_;
  Owned<GstBus> bus_;
  bool ended_ = false;
  std::optional<std::string> error_;
};

/// Measures how long a node has been waiting without any progress.
class Patience {
 public:
  /// A limit of 0 never runs out.
  explicit Patience(double seconds) : limit_(seconds) {}
  bool run_out() const { return limit_.count() > 0 && Clock::now() - start_ > limit_; }

 private:
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> limit_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace radial::gst
