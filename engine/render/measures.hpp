#pragma once

#include <span>
#include <string>

#include "radial/job_report.hpp"

namespace radial {

/// Adds each number that a step's nodes report, then those of its whole hardware chain.
void add_measures(CaseReport& report, const std::string& step,
                  std::span<const RunReport* const> repeats);

}  // namespace radial
