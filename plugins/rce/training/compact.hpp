// The compact learner: a small projection, and few neurons placed by gradient descent.
#pragma once

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/examples.hpp"
#include "plugins/rce/training/validation.hpp"

namespace radial::rce {

struct CompactOptions {
  Metric metric = Metric::l2;
  size_t neurons = 128;  ///< at most; no fewer than the classes
  size_t bytes = 32;     ///< at most
  double unknown_share = 0.01;
  uint64_t seed = 1;
};

struct Compact {
  Model model;
  Validation validation;
};

/// Chooses a recipe on held-out rows, validates and calibrates it on a fresh split, and then builds
/// it from all the rows.
Compact fit_compact(const Examples& examples, const CompactOptions& options,
                    const OnProgress& progress);

/// The saturated codes that a row of any class may have, if a quarter of `unknown_share` has more.
uint32_t usual_saturation(const Examples& examples, double unknown_share);

}  // namespace radial::rce
