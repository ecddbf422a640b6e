// A network while teaching changes it.
#pragma once

#include <vector>

#include "plugins/rce/training/descent.hpp"

namespace radial::rce {

/// Rows in a network's bytes.
struct WeightedRows {
  Matrix points;
  std::vector<Label> labels;
  std::vector<float> weights;

  double total() const;
};

/// With a single centre, it is both.
struct NearestTwo {
  uint32_t first = 0;
  uint32_t second = 0;
  double first_length = 0;
  double second_length = 0;
};

std::vector<NearestTwo> nearest_two(const Matrix& points, const Matrix& centres, Metric metric);

class Neurons {
 public:
  explicit Neurons(const Network& network);

  size_t size() const { return radii_.size(); }
  double usual_radius() const { return usual_radius_; }
  double weight_wrong(const WeightedRows& rows) const;

  void add(const Prototypes& more);

  /// Moves the added centres, and if asked the others. `sharpness` takes half the usual radius
  /// for 1.
  void tune(WeightedRows rows, float sharpness, bool all_move, Random& random,
            const OnProgress& progress);

  /// Drops the neuron that `rows` miss least, and lets its heirs reach them. A class keeps its
  /// last.
  void drop_one(const WeightedRows& rows);

  /// Widens radii until each row that is nearest to its own class fires, strays apart.
  void cover(const WeightedRows& rows);

  /// Adds them to an empty network.
  void settle(Network& network) const;

 private:
  Metric metric_;
  Prototypes prototypes_;
  std::vector<double> radii_;
  double usual_radius_;
  size_t original_;  ///< the first so many were not added
};

}  // namespace radial::rce
