// A plan's tasks, a step at a time, side by side within a step.
#pragma once

#include <vector>

#include "engine/jobs/visit.hpp"

namespace radial {

/// By step and task, as in the plan.
using Outcomes = std::vector<std::vector<Outcome>>;

struct Schedule {
  const JobFile& job;
  const Plan& plan;
  std::filesystem::path state;
  const JobOptions& options;
  Mode mode = Mode::execute;
  const JobPart* part = nullptr;  ///< Then only that share of that step is executed.
};

/// A task that throws is an outcome like any other, and only what needs it is left unreached.
Outcomes visit_tasks(const Schedule& schedule);

}  // namespace radial
