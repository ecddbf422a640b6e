#include "plugins/rce/training/descent.hpp"

#include <algorithm>
#include <cmath>

namespace radial::rce {
namespace {

/// Noise that each row gets anew at each visit, cut from one long strip.
class Jitter {
 public:
  Jitter(size_t dimensions, float deviation, Random& random) : strip_(kStarts + dimensions) {
    for (float& value : strip_) value = deviation * roughly_normal(random);
  }

  void shake(Matrix& points, Random& random) const {
    for (size_t p = 0; p < points.rows(); ++p) {
      add_to(points[p], std::span(strip_).subspan(random() % kStarts));
    }
  }

 private:
  static constexpr size_t kStarts = 8192;
  std::vector<float> strip_;
};

/// Each output of a projection learns in proportion to its weights' root mean square.
Adam adam_for(const Matrix& projection, float adaptation) {
  const Matrix outputs = projection.transposed();
  std::vector<float> rates;
  for (size_t o = 0; o < outputs.rows(); ++o) {
    float squares = 0;
    for (const float weight : outputs[o]) squares += weight * weight;
    rates.push_back(adaptation * std::sqrt(squares / static_cast<float>(outputs.columns())));
  }
  return {projection.rows(), rates};
}

/// An output that the clamp holds does not answer to its weights.
void stop_at_limit(std::span<float> gradient, std::span<const float> outputs, float limit) {
  for (size_t i = 0; i < gradient.size(); ++i) {
    gradient[i] = std::abs(outputs[i]) > limit ? 0 : gradient[i];
  }
}

}  // namespace

void descend(Prototypes& prototypes, Matrix& projection, const Matrix& inputs,
             const Targets& targets, const Descent& descent, Random& random,
             const OnProgress& progress) {
  constexpr size_t kBatch = 64;
  constexpr float kRate = 0.15F;
  Matrix& centres = prototypes.centres;
  const bool projects = projection.rows() > 0;
  const auto dimensions = static_cast<float>(centres.columns());
  const bool squared = descent.metric == Metric::l2;
  // How far a row lies from its centre along one axis.
  const float spread = 1 / (squared ? std::sqrt(dimensions) : dimensions);
  // In proportion, an L1 distance changes half as much as a squared one.
  const float contrast = squared ? 1 : 2;

  const Jitter jitter(centres.columns(), descent.jitter * spread, random);
  Adam centre_adam(centres.rows(), std::vector(centres.columns(), kRate * spread));
  Adam projection_adam = adam_for(projection, descent.adaptation);
  const Rows order = shuffled_rows(inputs.rows(), random);
  Rows batch(std::min(kBatch, order.size()));
  for (size_t step = 0, next = 0; step < descent.steps; ++step) {
    const float done = static_cast<float>(step) / static_cast<float>(descent.steps);
    if (step % 64 == 0) progress(done);
    for (uint32_t& row : batch) row = order[next++ % order.size()];
    const Matrix picked = inputs.pick(batch);
    const Matrix outputs = projects ? picked * projection : picked;
    Matrix points = outputs;
    if (descent.limit) points.clamp(*descent.limit);
    jitter.shake(points, random);
    // At first many neurons share a row, which is smooth; in the end the nearest, as in
    // recognition.
    const float focus = contrast * (1 + 3 * done);
    Gradients gradients =
        gradients_of(points, prototypes, batch, targets,
                     {descent.metric, descent.sharpness * contrast, descent.pull, focus});
    // Rises over the first tenth, while Adam's moments fill, then falls to 0.
    const float schedule = std::min(10 * done, 1 - done);
    std::fill_n(gradients.centres.all().begin(), descent.fixed * centres.stride(), 0);
    centre_adam.step(centres, gradients.centres, schedule);
    if (descent.limit) {
      centres.clamp(*descent.limit);
      stop_at_limit(gradients.points.all(), outputs.all(), *descent.limit);
    }
    if (projects) projection_adam.step(projection, inner(picked, gradients.points), schedule);
  }
}

}  // namespace radial::rce
