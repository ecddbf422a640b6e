// One way of building a compact model, and the building.
#pragma once

#include <vector>

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/examples.hpp"
#include "plugins/rce/training/space.hpp"

namespace radial::rce {

struct Recipe {
  Metric metric = Metric::l2;
  size_t neurons = 0;
  size_t bytes = 0;
  bool selective = false;   ///< weigh the features by their relevance
  bool ramps = false;       ///< see ramps.hpp; needs `selective`, and uses no whitening
  bool local = true;        ///< whiten within each neuron's rows, not each class's
  double shrinkage = 0.03;  ///< see Space::whiten()
  // See Descent.
  float sharpness = 1.6F;
  float jitter = 0.7F;
  float adaptation = 0.01F;
  float pull = 0.01F;

  bool operator==(const Recipe&) const = default;
};

/// A model whose radii are still 0.
struct Draft {
  Model model;
  std::vector<double> spreads;  ///< how far each neuron's rows lie; its radius will be a multiple
};

/// `space` is that of `examples`, weighted as the recipe says. `steps` are those of the descent.
Draft cook(const Recipe& recipe, const Examples& examples, const Space& space, size_t steps,
           Random random, const OnProgress& progress);

}  // namespace radial::rce
