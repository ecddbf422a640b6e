// One step of the descent: the gradients of its loss, and the move that Adam makes of them.
#pragma once

#include <span>
#include <vector>

#include "plugins/rce/training/prototypes.hpp"

namespace radial::rce {

struct Targets {
  std::span<const Label> labels;
  std::vector<float> weights;
};

/// Logistic, in the lead that a row's own class has over the nearest other.
struct Loss {
  Metric metric;
  float sharpness;  ///< see Descent
  float pull;       ///< see Descent
  float focus;      ///< how fast a neuron's share of a row falls as it lies behind the nearest
};

struct Gradients {
  Matrix points;
  Matrix centres;
};

/// `batch` gives each point's place in `targets`.
Gradients gradients_of(const Matrix& points, const Prototypes& prototypes, const Rows& batch,
                       const Targets& targets, const Loss& loss);

class Adam {
 public:
  /// For a matrix of `rows`, with a learning rate for each column.
  Adam(size_t rows, std::span<const float> rates);

  /// `schedule` multiplies the rates.
  void step(Matrix& values, const Matrix& gradient, float schedule);

 private:
  Matrix rates_;
  Matrix means_;
  Matrix squares_;
};

}  // namespace radial::rce
