// Keeping a job's state from growing with every setting that was ever tried.
//
// Each variant of a job (its settings, --set values and backend) leaves JOB-VARIANT.slots, a list
// of its tasks' slots whose time is that of its last use. Only what such a list names is ever
// removed.
#pragma once

#include "engine/jobs/schedule.hpp"

namespace radial {

/// Notes that this variant is in use now.
void note_variant(const Schedule& schedule);

/// Forgets the job's variants that are neither among its latest nor of the last weeks, and removes
/// the slots that no other variant, of any job, shares. Hold the state's lock alone.
void prune_variants(const Schedule& schedule);

}  // namespace radial
