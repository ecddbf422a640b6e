#pragma once

#include <cstdint>

#include "hwblocks/rbfnn/kmeans.hpp"
#include "hwblocks/rbfnn/learning_loop.hpp"
#include "plugins/rbfnn/train/learning_rules.hpp"

namespace radial::rbfnn {

/// Learns by clocking the K-means block and the learning loop. The host only feeds them.
class ChipRules final : public LearningRules {
 public:
  struct Cycles {
    int64_t kmeans = 0;
    int64_t weights = 0;
  };

  /// For networks of this shape. `trace` may be null.
  explicit ChipRules(const hw::rbfnn::Shape& shape, hw::Vcd* trace = nullptr);

  void cluster(std::span<const Inputs> samples, int dimensions, std::span<Inputs> centres) override;
  void adjust_weights(std::span<const Lesson> lessons, int rate, rbfnn_network& network) override;

  const Cycles& cycles() const { return cycles_; }

 private:
  bool run_pass(std::span<const Inputs> samples);
  void clock_kmeans(const hw::rbfnn::KMeans::In& in);
  void clock_loop(const hw::rbfnn::LearningLoop::In& in);

  hw::rbfnn::KMeans kmeans_;
  hw::rbfnn::LearningLoop loop_;
  hw::Vcd* trace_;
  Cycles cycles_;
};

}  // namespace radial::rbfnn
