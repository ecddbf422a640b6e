#pragma once

#include <span>
#include <string>

#include "radial/job_report.hpp"

namespace radial {

/// A node's own figures, after those of its hardware if it has any.
std::vector<Figure> all_figures(const NodeReport& node);

/// Adds each number that a step's nodes report, then those of its whole hardware chain.
void add_measures(CaseReport& report, const std::string& step,
                  std::span<const RunReport* const> repeats);

}  // namespace radial
