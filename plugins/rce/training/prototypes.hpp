// Neurons while their centres are still real numbers, and their first placing by K-means.
#pragma once

#include <span>
#include <vector>

#include "plugins/rce/training/examples.hpp"
#include "plugins/rce/training/matrix.hpp"

namespace radial::rce {

struct Prototypes {
  Matrix centres;
  std::vector<Label> labels;
};

struct Clusters {
  Prototypes prototypes;
  Rows cluster_of;  ///< for each point
};

/// K-means within each class. Every class gets a cluster; the rest of `count` is shared by the root
/// of the classes' sizes, but no class gets more than one for each `fewest_rows`.
Clusters cluster_by_class(const Matrix& points, std::span<const Label> labels, size_t count,
                          size_t fewest_rows, Random& random);

/// An empty cluster's mean is 0.
Matrix cluster_means(const Matrix& points, const Rows& cluster_of, size_t clusters);

inline void add_to(std::span<float> sum, std::span<const float> term) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += term[i];
}

}  // namespace radial::rce
