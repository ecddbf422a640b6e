// A sweep's figures as people read them, on a terminal and on the page alike.
#pragma once

#include <string>

#include "radial/job_report.hpp"

namespace radial {

/// About four digits, with commas between thousands.
std::string readable(double number);

/// The mean, and the deviation if there is one. Empty if the case lacks the measure.
std::string measure_text(const JobReport& report, const CaseReport& each, const std::string& name);

/// The goal and what met it, in a sentence. Empty if the job sets no bound.
std::string verdict(const JobReport& report);

}  // namespace radial
