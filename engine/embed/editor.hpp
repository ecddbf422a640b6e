#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "engine/graph/graph.hpp"
#include "radial/input.hpp"

namespace radial {

/// Changes a pipeline that may be running. Each change is worked out on a copy of the graph, on the
/// caller's thread, so one that fails leaves no trace; the live graph catches up between packets.
class Editor {
 public:
  Editor(const Description& resolved, Options options);

  /// As in Pipeline, on any thread.
  void set(std::string_view parameter, std::string_view value);
  std::optional<std::string> get(std::string_view parameter) const;
  void teach(std::span<const Example> examples, std::string_view model);
  void save(const std::filesystem::path& file, std::string_view model) const;

  bool has_changes() const { return has_changes_.load(std::memory_order_relaxed); }

  /// Applies the changes, and notes the sources' formats to try later ones on. No packet may be
  /// under way.
  void update(Graph& live);

  /// From here on, files have been listed and checked, so sources and writers stay as they are.
  void fix_files() { files_fixed_ = true; }

 private:
  void rehearse(const Description& changed) const;
  void publish(const NodeDescription& node);

  Options options_;
  std::atomic<bool> files_fixed_ = false;

  mutable std::mutex edit_mutex_;  // held for the whole of a change, which may take seconds
  Description description_;

  mutable std::mutex exchange_mutex_;  // all that the stream ever waits for
  std::map<std::string, NodeDescription> changes_;
  std::map<std::string, Format> source_formats_;
  std::atomic<bool> has_changes_ = false;
};

}  // namespace radial
