// Moves centres, and if asked the projection, so that rows lie nearest to their own class: Adam on
// a logistic loss of the lead that a row's own class has over the nearest other.
#pragma once

#include <optional>

#include "plugins/rce/training/gradients.hpp"

namespace radial::rce {

/// Rates suit points whose mean distance to their own centre is 1.
struct Descent {
  Metric metric = Metric::l2;
  size_t steps = 0;
  float sharpness = 1;  ///< of the loss: low values heed the classes' bulk, high ones their borders
  float jitter = 0;     ///< noise on the rows, in spreads, against overfitting
  float adaptation = 0;  ///< the projection's learning rate, relative to its weights
  float pull = 0.01F;    ///< of each row on its own neurons, which keeps distance a sign of novelty
  size_t fixed = 0;      ///< the first so many centres stay where they are
  std::optional<float> limit;  ///< projected points and centres are clamped to +- this
};

/// The points are `inputs` x `projection`, or with an empty projection the inputs themselves.
void descend(Prototypes& prototypes, Matrix& projection, const Matrix& inputs,
             const Targets& targets, const Descent& descent, Random& random,
             const OnProgress& progress);

}  // namespace radial::rce
