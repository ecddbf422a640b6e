// What the node learned, and how a model file stores it.
#pragma once

#include <optional>
#include <radial/record.hpp>
#include <radial/symbol.hpp>
#include <vector>

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/paper.hpp"

namespace radial::rce {

constexpr size_t kMaxNeurons = 1'000'000;

struct State {
  std::vector<Symbol> classes;  ///< by label
  Model model;
  std::optional<Plan> plan;   ///< how one of the paper's learners goes on learning
  uint32_t least_values = 1;  ///< a row with fewer that are not missing is unknown
  uint32_t most_saturated =
      hw::rce::kMaxBytes;  ///< and so is one with more at an end of their range

  /// Of the numbers that recognition reads, at the widths of reference/rce.h.
  size_t model_bytes() const;
};

void save_state(const State& state, Record& record);

/// Checks every size and range that recognition relies on.
State load_state(const Record& record, Method method, Metric metric);

}  // namespace radial::rce
