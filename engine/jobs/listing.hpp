// A job in words, without running it.
#pragma once

#include <string>

#include "engine/jobs/schedule.hpp"

namespace radial {

/// Each task and what is left of it, from outcomes in Mode::list. Throws if a task cannot start.
std::string list_work(const Schedule& schedule, const Outcomes& outcomes);

/// The matrix, and the steps of the first case.
std::string describe_job(const JobFile& job, const Plan& plan);
std::string draw_job(const JobFile& job, const Plan& plan);

}  // namespace radial
