#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/rbfnn/gaussian_units.hpp"
#include "hwblocks/rbfnn/pulse_multipliers.hpp"

namespace radial::hw::rbfnn {

/// The feed-forward path: one hidden layer that deals its results to `lanes` lanes in turn.
///
/// A lane is the synapses and the output neuron. It finishes a sample every Tf clocks, and waits on
/// the last to be unloaded; one lane is the paper's design. Results leave in order, Tf + 1 clocks
/// after their sample at the earliest.
class PulseCore {
 public:
  PulseCore(const Shape& shape, int lanes)
      : shape_(shape), hidden_(shape), lanes_(lanes, PulseMultipliers(shape)) {}

  bool ready(bool out_ready) const { return hidden_.ready(lane_free(out_ready)); }

  /// The output neuron's count.
  Stream<int16_t> out() const { return {out_valid(), lanes_[oldest_].sum()}; }
  bool out_valid() const { return lanes_[oldest_].last_clock(); }

  /// The hidden units' pulses for the latest sample, which the weight update block needs.
  Pulses hidden_pulses() const { return hidden_.pulses(); }

  /// `parameters` are wires from registers outside. Hold them while a sample is inside.
  void tick(const Parameters& parameters, const Stream<Sample>& in, bool out_ready) {
    const bool unload = out_valid() && out_ready;
    const bool free = lane_free(out_ready);
    const bool load = hidden_.valid() && free;
    for (PulseMultipliers& lane : lanes_) {
      if (lane.counting()) lane.count_pulses(parameters.weights);
    }
    if (unload) lanes_[take_turn(oldest_)].stop();
    if (load) lanes_[take_turn(next_)].start(hidden_.pulses());
    hidden_.tick(parameters, in, free);
  }

  /// Traces the first lane. `parameters` must outlive the trace.
  void probe(Vcd& vcd, const Parameters& parameters) const;

 private:
  // Lanes fill and empty in turn, so the next one is busy only if it is also the oldest.
  bool lane_free(bool out_ready) const {
    return !lanes_[next_].busy() || (out_valid() && out_ready);
  }

  size_t take_turn(size_t& turn) const {
    return std::exchange(turn, turn + 1 == lanes_.size() ? 0 : turn + 1);
  }

  Shape shape_;
  GaussianUnits hidden_;
  std::vector<PulseMultipliers> lanes_;
  size_t next_ = 0;
  size_t oldest_ = 0;
};

}  // namespace radial::hw::rbfnn
