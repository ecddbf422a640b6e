#pragma once

#include <cstdint>

#include "hwblocks/rbfnn/pulse_core.hpp"
#include "hwblocks/rbfnn/weight_update.hpp"

namespace radial::hw::rbfnn {

/// On-chip back-propagation (the paper's Fig. 2): a one-lane core and the weight update block in a
/// loop. An example takes a frame forwards and a frame backwards, and the next sees the new
/// weights.
class LearningLoop {
 public:
  struct Example {
    Sample sample{};
    uint8_t target = 0;
    uint8_t rate = 0;
  };
  struct In {
    Stream<Example> example;
    Stream<WeightUpdate::WeightWrite> write;
  };

  explicit LearningLoop(const Shape& shape) : core_(shape, 1), update_(shape) {}

  /// Sets the hidden layer's registers. Call it while the loop is ready.
  void configure(const Centres& centres, const Widths& widths) {
    parameters_.centres = centres;
    parameters_.widths = widths;
  }

  bool ready() const { return !forwards_ && update_.ready(); }
  const Weights& weights() const { return update_.weights(); }

  void tick(const In& in) {
    const bool take = in.example.valid && ready();
    const bool weights_change = update_.tw() || in.write.valid;
    const bool counted = core_.out_valid();
    backwards_.write = in.write;
    backwards_.lesson.valid = counted;
    if (counted) backwards_.lesson.data = {core_.out().data, target_, rate_, core_.hidden_pulses()};

    core_.tick(parameters_, {take, in.example.data.sample}, true);
    update_.tick(backwards_);
    if (weights_change) parameters_.weights = update_.weights();
    forwards_ = take || (forwards_ && !counted);
    if (take) {
      target_ = in.example.data.target;
      rate_ = in.example.data.rate;
    }
  }

  void probe(Vcd& vcd) const {
    core_.probe(vcd, parameters_);
    vcd.probe("update", "target", 8, [this] { return target_; });
    update_.probe(vcd);
  }

 private:
  Parameters parameters_;  // its weights are wires from the update block
  PulseCore core_;
  WeightUpdate update_;
  WeightUpdate::In backwards_;  // wires
  bool forwards_ = false;
  uint8_t target_ = 0;
  uint8_t rate_ = 0;
};

}  // namespace radial::hw::rbfnn
