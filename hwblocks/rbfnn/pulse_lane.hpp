#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "hwblocks/rbfnn/pulse_multiplier.hpp"

namespace radial::hw::rbfnn {

/// The synapses and the output neuron, for one sample at a time: a pulse multiplier for each
/// weight, and an up/down counter that the weights' signs steer.
class PulseLane {
 public:
  const PulseFrame& frame() const { return frame_; }
  const PulseMultiplier& synapse(int index) const { return synapses_[index]; }

  /// Final on the frame's last clock, where the lane waits to be unloaded.
  int16_t count() const { return count_; }

  /// `load` is null unless a frame starts. It may come on the same clock as `unload`.
  void tick(const Shape& shape, const Weights& weights, const Pulses* load, bool unload) {
    if (load != nullptr) {
      frame_.start(*load);
      synapses_ = {};
      count_ = 0;
    } else if (unload) {
      frame_.stop();
    } else if (frame_.busy() && !frame_.last_clock(shape)) {
      count_pulses(shape, weights);
    }
  }

 private:
  void count_pulses(const Shape& shape, const Weights& weights) {
    int step = 0;
    for (int j = 0; j < shape.synapses(); ++j) {
      const bool pulse = frame_.pulse(j);
      const unsigned magnitude = std::abs(weights[j]);
      step += int{synapses_[j].carry(pulse, magnitude)} * (weights[j] < 0 ? -1 : 1);
      synapses_[j].tick(pulse, magnitude);
    }
    count_ = int16_t(count_ + step);
    frame_.advance();
  }

  PulseFrame frame_;
  std::array<PulseMultiplier, kMaxSynapses> synapses_{};
  int16_t count_ = 0;
};

}  // namespace radial::hw::rbfnn
