// The node's hardware: the parameters that size the chip, the chip, and its report.
#pragma once

#include <memory>
#include <radial/node.hpp>

#include "plugins/common/hardware_clock.hpp"
#include "plugins/rce/processor.hpp"
#include "plugins/rce/training/paper.hpp"

namespace radial::rce {

class ChipBackend {
 public:
  explicit ChipBackend(Node* node);

  /// Builds a chip that holds the model. Throws UsageError if the size that was set is too small.
  void load(const Model& model, Method method);

  /// Builds an empty chip of exactly `units` units, to learn rows of `model`'s kind.
  Processor& prepare_to_learn(const Model& model, size_t units, Method method);

  /// The trace starts with the first call, and so leaves out the loading of a model.
  Processor& processor();

  void finish() { clock_.finish(); }

  /// Of the smallest chip that holds the model, with the lanes that are set.
  int64_t estimated_gates(const Model& model, Method method) const;

  /// The chip that the parameters ask for. Throws UsageError if it has fewer than `units` units.
  hw::rce::Shape shape_for(const Model& model, size_t units) const;

  /// Adds nothing if no chip was built.
  void report(Report& report) const;

 private:
  hw::rce::Shape smallest_shape(const Model& model) const;
  void build(const hw::rce::Shape& shape, Method method);

  Param<int> units_;
  Param<int> unit_bytes_;
  Param<int> lanes_;
  HardwareClock clock_;
  std::unique_ptr<Processor> processor_;
  int64_t gates_ = 0;
};

}  // namespace radial::rce
