#pragma once

#include <optional>
#include <set>
#include <string>

#include "engine/graph/graph.hpp"
#include "engine/graph/resolve.hpp"
#include "engine/run/runner.hpp"

namespace radial {

/// A resolved description on its way through one run.
class Session {
 public:
  /// Checks the description; opens nothing.
  Session(Resolved resolved, Options options, const std::set<std::string>& fitting = {});

  Graph& graph() { return graph_; }

  /// At its first call, lists the items and checks where the outputs go.
  Runner& runner(BadItem bad_item = BadItem::is_reported);

  RunReport report();

 private:
  Resolved resolved_;
  Options options_;
  Graph graph_;
  std::optional<Runner> runner_;
  bool uses_stdout_ = false;
};

}  // namespace radial
