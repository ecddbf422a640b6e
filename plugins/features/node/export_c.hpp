#pragma once

#include <radial/exportable.hpp>
#include <radial/format.hpp>

#include "plugins/features/scaling.hpp"

namespace radial::features {

/// `windows` is what the node gives.
void window_c(const Format& windows, CStage& stage);

/// Ends the stage's `run` with code that scales `state->$raw` and passes the codes on. Input
/// of `channels` with no value, or no rows, gives missing codes.
void scaling_c(const Scaling& scaling, size_t channels, CStage& stage);

}  // namespace radial::features
