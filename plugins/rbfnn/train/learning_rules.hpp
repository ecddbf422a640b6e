#pragma once

#include <span>

#include "plugins/rbfnn/train/lessons.hpp"

namespace radial::rbfnn {

/// The two halves of the paper's hybrid learning. Software and the clocked blocks both follow them,
/// with the same results.
class LearningRules {
 public:
  static constexpr int kMaxPasses = 24;

  virtual ~LearningRules() = default;

  /// K-means on the first `dimensions` inputs, until no centre moves or for kMaxPasses. A centre is
  /// the mean, rounded down, of its first 2^n members; of equally near centres the first wins.
  virtual void cluster(std::span<const Inputs> samples, int dimensions,
                       std::span<Inputs> centres) = 0;

  /// One pass of equation 4. Each weight changes by the pulse product of its unit's pulses and the
  /// error, which is first shifted left by `rate`.
  virtual void adjust_weights(std::span<const Lesson> lessons, int rate,
                              rbfnn_network& network) = 0;
};

/// The count that the output neuron is taught to give.
inline int target_count(const Lesson& lesson, const rbfnn_network& network) {
  return lesson.edge ? 1 << (network.frame_bits - 1) : 0;
}

class SoftwareRules final : public LearningRules {
 public:
  void cluster(std::span<const Inputs> samples, int dimensions, std::span<Inputs> centres) override;
  void adjust_weights(std::span<const Lesson> lessons, int rate, rbfnn_network& network) override;
};

}  // namespace radial::rbfnn
