// The terminal: messages and progress on stderr, and Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <string_view>

#include "radial/options.hpp"

namespace radial::cli {

/// The first SIGINT or SIGTERM sets the flag; one that finds it set ends the process.
std::atomic<bool>& stop_on_signal();

class Console {
 public:
  explicit Console(bool quiet);
  ~Console() { clear_bar(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void say(Severity severity, std::string_view text);

  /// A bar with the rate and the time left on a terminal, and a line now and then elsewhere.
  void show(const RunProgress& progress);
  void clear_bar();

 private:
  using Clock = std::chrono::steady_clock;

  bool quiet_;
  bool terminal_;
  bool bar_shown_ = false;
  std::string activity_;
  Clock::time_point activity_start_;
  Clock::time_point next_update_;
};

}  // namespace radial::cli
