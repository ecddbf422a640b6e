// A model, as the clocked blocks are loaded with it.
#pragma once

#include "hwblocks/rbfnn/edge_chip.hpp"
#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

hw::rbfnn::Shape shape_of(const rbfnn_network& network);
hw::rbfnn::Parameters parameters_of(const rbfnn_network& network);

/// With `skip_flat`, windows that provably stay below the low threshold go around the core. That
/// changes no binary result; where strengths are written it does nothing.
hw::rbfnn::EdgeChip::Config chip_config(const rbfnn_model& model, int lanes, bool skip_flat);

}  // namespace radial::rbfnn
