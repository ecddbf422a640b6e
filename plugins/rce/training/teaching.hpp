// Adds rows to a compact model whose own training rows are gone.
#pragma once

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/compact.hpp"
#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

/// Gives new neurons to the rows that are news (see news.hpp), then tunes the centres, with the old
/// ones standing in for the old rows. The projection stays. If the budget is spent, the closest
/// neurons of a class merge, so there is room as long as it has a neuron for each class.
Model teach_compact(const Model& model, const Examples& examples, const CompactOptions& options,
                    const OnProgress& progress);

}  // namespace radial::rce
