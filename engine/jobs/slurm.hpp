#pragma once

#include "engine/jobs/schedule.hpp"

namespace radial {

/// Writes a script for each step with work left, by outcomes in Mode::list, and one for the merge,
/// and hands them to sbatch, each to start when the one before has ended, however it ended.
Submission submit_to_slurm(const Schedule& schedule, const Outcomes& outcomes,
                           const SlurmOptions& slurm);

}  // namespace radial
