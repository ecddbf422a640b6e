// The training rows as points, and the linear maps that make classes round.
#pragma once

#include <vector>

#include "plugins/rce/training/examples.hpp"
#include "plugins/rce/training/matrix.hpp"

namespace radial::rce {

/// Rows centred and brought to like scales. Very wide rows are first reduced to their principal
/// directions, so that the work grows no faster than the number of features.
class Space {
 public:
  static constexpr size_t kMaxUnreduced = 192;

  /// `weights`, one a feature, stretch the scaled features.
  Space(const Examples& examples, const std::vector<float>& weights, Random& random);

  const Matrix& points() const { return points_; }
  const std::vector<float>& means() const { return means_; }

  /// A feature with a weight. Unless the rows were reduced, each is a column of the points.
  struct Axis {
    uint32_t feature;
    float weight;
    float scale;  ///< the length of one code
  };
  const std::vector<Axis>& axes() const { return axes_; }

  /// Turns a map from points into the same map from centred codes. Spare rows are ignored.
  Matrix from_codes(const Matrix& map) const;

  struct Whitening {
    Matrix root;        ///< makes the scatter within clusters round
    Matrix directions;  ///< after `root`: those in which the rows spread most
  };

  /// `cluster_of` numbers each row's cluster. `shrinkage` blends the scatter within clusters with a
  /// round one: at 1 the result is plain principal components.
  Whitening whiten(const Rows& cluster_of, double shrinkage, size_t dimensions) const;

 private:
  std::vector<float> means_;
  std::vector<Axis> axes_;
  Matrix basis_;  ///< empty unless the rows were reduced
  Matrix points_;
  Matrix scatter_;
};

}  // namespace radial::rce
