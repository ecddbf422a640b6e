#pragma once

#include "engine/jobs/schedule.hpp"

namespace radial {

/// The job's report. Throws the error that ended a job's only trial, or that ended every case
/// because the description is wrong.
JobReport conclude(const Schedule& schedule, const Outcomes& outcomes);

}  // namespace radial
