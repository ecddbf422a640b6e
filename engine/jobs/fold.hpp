// Cross-validation: a node behind each source passes one fold, or all the others.
#pragma once

#include <span>

#include "radial/description.hpp"
#include "radial/run_report.hpp"

namespace radial {

struct Fold {
  int index = 0;
  int count = 0;
  bool held_out = false;  ///< Passes this fold alone; otherwise all but this one.
};

/// What stays together is a group; where there are none, an item, if there are `several_items`;
/// and otherwise a row.
Description with_fold(Description description, const Fold& fold, bool several_items);

/// Makes the report's rows those that the fold let through.
void count_fold_rows(RunReport& report);

/// Folds are dealt as the data is read, so they agree only between steps that read the same.
void require_same_sources(std::span<const Description> steps);

}  // namespace radial
