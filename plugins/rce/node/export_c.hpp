#pragma once

#include <radial/exportable.hpp>

#include "plugins/rce/node/state.hpp"

namespace radial::rce {

void classifier_c(const State& state, CStage& stage);

}  // namespace radial::rce
