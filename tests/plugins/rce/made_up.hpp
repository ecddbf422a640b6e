// Random models, and synthetic rows to learn from.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "plugins/rce/training/examples.hpp"
#include "plugins/rce/training/validation.hpp"
#include "tests/support/random.hpp"

namespace radial::rce {

inline void ignore_progress(double /*done*/) {}

using radial::test::random_values;

/// Classes of two round clouds each. Features past `informative` are noise.
struct Clouds {
  size_t features = 12;
  size_t classes = 4;
  double deviation = 150;
  size_t informative = SIZE_MAX;

  /// Rows of the classes from `first` on, in turn. The clouds lie where they always do.
  Examples rows(size_t count, uint64_t seed, Label first = 0) const {
    Random places(7);
    const auto centres = random_values<int16_t>(places, 2 * classes * features, -800, 800);
    Random random(seed);
    std::normal_distribution noise(0.0, deviation);
    Examples examples{features, 12, classes};
    std::vector<int16_t> row(features);
    for (size_t r = 0; r < count; ++r) {
      const auto label = static_cast<Label>(first + r % (classes - first));
      const int16_t* centre = &centres[(2 * size_t{label} + random() % 2) * features];
      for (size_t f = 0; f < features; ++f) {
        const double value = (f < informative ? centre[f] : 0) + noise(random);
        row[f] = static_cast<int16_t>(std::clamp(value, -2047.0, 2047.0));
      }
      examples.add(row, label, 0);
    }
    return examples;
  }
};

/// Rows spread evenly over the codes, of the class that `rule` gives them.
template <class Rule>
Examples rows_by_rule(size_t count, size_t features, uint64_t seed, Rule rule) {
  Random random(seed);
  Examples examples{features, 12, 2};
  for (size_t r = 0; r < count; ++r) {
    const auto row = random_values<int16_t>(random, features, -1000, 1000);
    examples.add(row, rule(row) ? 1 : 0, 0);
  }
  return examples;
}

struct Shares {
  double right;
  double unknown;
};

inline Shares shares(const Validation& validation) {
  const auto rows = static_cast<double>(validation.rows);
  return {static_cast<double>(validation.right) / rows,
          static_cast<double>(validation.unknown) / rows};
}

inline Shares shares(const Model& model, const Examples& rows) {
  Validation validation;
  validation.add(model, rows);
  return shares(validation);
}

}  // namespace radial::rce
