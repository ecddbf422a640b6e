#pragma once

#include <span>

#include "radial/run_report.hpp"

namespace radial {

/// A case's seeds and folds as one run: the means of the figures, and the sums of the confusion
/// matrices. Other tables, and pictures, are the first run's.
RunReport mean_of_repeats(std::span<const RunReport* const> repeats);

}  // namespace radial
