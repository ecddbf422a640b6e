// Adds rows to a compact model whose own training rows are gone.
#pragma once

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/compact.hpp"
#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

struct Taught {
  Model model;
  double changed_share = 0;  ///< of the old rows' answers, as the rehearsal estimates it
};

/// Gives new neurons to what is new in the lesson, and tunes them against rows made up from the
/// model's memory. The projection stays. If the budget is spent the least needed neurons go, so
/// there is room as long as it has a neuron for each class.
Taught teach_compact(const Model& model, const Examples& examples, const CompactOptions& options,
                     const OnProgress& progress);

}  // namespace radial::rce
