#pragma once

#include <radial/exportable.hpp>

#include "plugins/features/signal/plan.hpp"

namespace radial::features {

/// Starts the stage's `run` with code that fills `state->$raw`.
void signal_features_c(const SignalPlan& plan, CStage& stage);

}  // namespace radial::features
