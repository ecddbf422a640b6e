#pragma once

#include <radial/exportable.hpp>

#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

void detector_c(const rbfnn_model& model, CStage& stage);

}  // namespace radial::rbfnn
