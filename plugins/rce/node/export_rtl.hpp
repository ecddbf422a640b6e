#pragma once

#include <radial/exportable.hpp>

#include "hwblocks/rce/ports.hpp"
#include "plugins/rce/node/state.hpp"

namespace radial::rce {

/// hwblocks/rtl/rce/rce_classifier.sv, of this shape, holding the model.
RtlPart classifier_rtl(const State& state, const hw::rce::Shape& shape, const Golden& golden);

}  // namespace radial::rce
