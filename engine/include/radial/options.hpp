#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "radial/node.hpp"

namespace radial {

struct RunProgress {
  std::string_view activity;    ///< "running", "reading for rce0", "fitting rce0"
  std::optional<double> share;  ///< Of this activity, 0 to 1; unknown for a live source.
  size_t items_done = 0;
  size_t items = 0;
};

/// How to run a pipeline. None of it changes a result.
struct Options {
  /// Switches every node that has both backends.
  std::optional<Backend> backend;
  /// Runs those nodes on both, and fails at the first difference.
  bool compare = false;
  /// Workers for run() and for training; 0 is one a core, which is also the most.
  int threads = 0;
  /// Measures each node's time, for the report.
  bool timed = false;
  /// Lets nodes keep pictures, for the report.
  bool pictures = false;

  /// Notes, warnings, and items that failed. Without it they are dropped.
  MessageHandler messages;
  /// Called often, one call at a time, on any worker.
  std::function<void(const RunProgress&)> progress;
  /// Set it, even from a signal handler, to end the run cleanly. In training it ends a live
  /// recording, and is then cleared so that the fitting can go on.
  std::atomic<bool>* stop = nullptr;

  /// Files that the caller will write, such as a report, to be checked like a sink's.
  std::vector<std::filesystem::path> other_outputs;
};

}  // namespace radial
