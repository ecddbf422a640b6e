#pragma once

#include "engine/graph/graph.hpp"
#include "engine/model/model_file.hpp"

namespace radial {

/// Marks a node that only chooses among the training data.
class LeftOutOfModels {
 public:
  virtual ~LeftOutOfModels() = default;
};

/// The model that ends in the fitted node `last`: that node and what feeds its data port, less the
/// source. Rejects a chain that needs any other input to run.
ModelFile assemble_model(const Vertex& last);

/// The same check alone, for before the training.
void check_savable(const Vertex& last);

}  // namespace radial
