#pragma once

#include <span>

#include "radial/run_report.hpp"

namespace radial {

/// Runs that each took some of the items, as one. `idle` is the pipeline's report before any item.
/// A figure is left out if neither that nor its name tells how the parts combine.
RunReport sum_of_parts(std::span<const RunReport> parts, const RunReport& idle);

}  // namespace radial
