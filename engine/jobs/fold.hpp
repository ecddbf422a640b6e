// Cross-validation: a node behind each source passes one fold, or all the others.
#pragma once

#include <span>

#include "engine/graph/graph.hpp"

namespace radial {

struct Fold {
  int index = 0;
  int count = 0;
  bool held_out = false;  ///< Passes this fold alone; otherwise all but this one.
};

/// What stays together is a group; where there are none, an item; and in a single table of feature
/// vectors, a row. `graph` and `items` are those of the description as it is.
Description with_fold(Description description, const Fold& fold, const Graph& graph, size_t items);

/// Makes the report's rows those that the fold let through.
void count_fold_rows(RunReport& report);

/// Folds are dealt as the data is read, so they agree only between steps that read the same.
void require_same_sources(std::span<const Description> steps);

}  // namespace radial
