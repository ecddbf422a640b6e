// From the runs' figures to the answer: the cheapest case that will do.
#pragma once

#include <string>
#include <vector>

#include "radial/job_report.hpp"

namespace radial {

/// Completes the goal and the columns, and finds the pick and the case to show. Returns
/// a line for each figure that the job names and no case has.
std::vector<std::string> weigh_cases(JobReport& report, bool items_failed);

}  // namespace radial
