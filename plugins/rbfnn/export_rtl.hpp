#pragma once

#include <radial/exportable.hpp>

#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

/// hwblocks/rtl/rbfnn/pulse_detector.sv, holding the model's network.
RtlPart detector_rtl(const rbfnn_model& model, int lanes, const Golden& golden);

}  // namespace radial::rbfnn
