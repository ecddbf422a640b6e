// Several reports of one pipeline as one.
#pragma once

#include <span>

#include "radial/run_report.hpp"

namespace radial {

/// Of runs that each took some of the items. Times and cycles are summed. The nodes' own figures
/// are left out, since only a node knows which of them add up.
RunReport sum_of_parts(std::span<const RunReport> parts);

/// Of a case's seeds and folds: the means of the figures and the sums of the confusion matrices.
/// Other tables, and pictures, are the first run's.
RunReport mean_of_repeats(std::span<const RunReport* const> repeats);

}  // namespace radial
