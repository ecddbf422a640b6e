// How a model file holds what the network learned.
#pragma once

#include <radial/record.hpp>

#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

void write_record(const rbfnn_model& model, Record& record);

/// The stage and the frame's length are parameters, which the engine stores.
rbfnn_model read_record(const Record& record, rbfnn_stage_id stage, int frame_bits);

}  // namespace radial::rbfnn
