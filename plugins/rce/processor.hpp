// The hardware backend: models on the clocked chip.
#pragma once

#include <span>
#include <vector>

#include "hwblocks/rce/host.hpp"
#include "plugins/rce/classifier.hpp"
#include "plugins/rce/model.hpp"
#include "plugins/rce/projector.hpp"

namespace radial::rce {

/// A chip may have more units and bytes than its model uses: the spare bytes are zeros.
class Processor {
 public:
  /// Recognition and learning. Loading and reading back are not counted.
  struct Work {
    hw::rce::Chip::Counters counters;
    uint64_t latency;  ///< the longest, as Host::latency() counts it
  };

  explicit Processor(const hw::rce::Shape& shape, const Work& earlier = Work{})
      : host_(shape), work_(earlier) {}

  hw::rce::Host& host() { return host_; }
  const hw::rce::Host& host() const { return host_; }

  /// Replaces what the chip holds.
  void load(const Model& model, const Rule& rule = {});

  /// As Classifier::classify().
  void classify(std::span<const int16_t> rows, size_t top, Answers& answers);

  /// The same interface as SoftwareLearner's.
  bool learn(std::span<const uint8_t> row, Label label);
  void end_pass();
  Network network();

  const Work& work() const { return work_; }

 private:
  void load_projection(const Encoder& encoder);
  std::span<const uint8_t> widened(std::span<const uint8_t> rows);
  template <class Job>
  void counted(Job job);

  hw::rce::Host host_;
  Encoder encoder_;
  Network kind_;
  std::vector<uint8_t> wide_rows_;
  std::vector<hw::rce::Result> results_;
  Work work_;
};

}  // namespace radial::rce
