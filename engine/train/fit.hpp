#pragma once

#include "engine/graph/graph.hpp"

namespace radial {

/// Lets a learner that has observed its data fit it, on the options' workers. It can then be
/// saved, and runs once its graph is prepared again.
void fit_learner(const Vertex& vertex, const Options& options);

/// The node as a model would hold it, and what the user set for this run.
NodeDescription as_fitted(const Vertex& vertex);

}  // namespace radial
