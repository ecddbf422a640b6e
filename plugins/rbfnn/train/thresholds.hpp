#pragma once

#include "plugins/rbfnn/reference/rbfnn_edges.h"
#include "plugins/rbfnn/train/examples.hpp"

namespace radial::rbfnn {

/// Moves the model's hysteresis thresholds, by ever shorter steps, to where its edges match the
/// marks best, and never so low that a flat image would have any. Returns that F1, for which an
/// edge and a mark match within `tolerance` pixels.
double tune_thresholds(ExampleView examples, int tolerance, int first_step, rbfnn_model& model);

}  // namespace radial::rbfnn
