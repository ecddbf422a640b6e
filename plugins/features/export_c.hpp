#pragma once

#include <radial/exportable.hpp>
#include <radial/format.hpp>

#include "plugins/features/scaling.hpp"
#include "plugins/features/signal/plan.hpp"

namespace radial::features {

/// `windows` is what the node gives.
void window_c(const Format& windows, CStage& stage);

/// Starts the stage's `run` with code that fills `state->$raw`.
void signal_features_c(const SignalPlan& plan, CStage& stage);

/// Ends it with code that scales those and passes them on.
void scaling_c(const Scaling& scaling, CStage& stage);

}  // namespace radial::features
