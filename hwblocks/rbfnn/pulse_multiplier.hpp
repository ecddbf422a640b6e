#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "hwblocks/rbfnn/formats.hpp"

namespace radial::hw::rbfnn {

/// A register for each synapse, padded to whole groups, so that a loop over a group compiles to a
/// few vector instructions. The spare synapses get no pulse.
inline constexpr int kSynapseGroup = 8;
template <class Register>
using SynapseBank = std::array<Register, (kMaxSynapses / kSynapseGroup + 1) * kSynapseGroup>;

/// A synapse: a 15-bit accumulator that adds `magnitude` on each input pulse, and whose carry is
/// the output pulse. From a cleared phase, n pulses in give floor(n magnitude / 2^15) out.
class PulseMultiplier {
 public:
  /// The output during the present clock. `magnitude` is at most kMaxWeight.
  bool carry(bool pulse, unsigned magnitude) const { return sum(pulse, magnitude) >> kPhaseBits; }

  void tick(bool pulse, unsigned magnitude) { phase_ = sum(pulse, magnitude) & kMaxWeight; }

  unsigned phase() const { return phase_; }

 private:
  uint16_t sum(bool pulse, unsigned magnitude) const {
    return uint16_t(phase_ + (magnitude & -unsigned{pulse}));
  }

  uint16_t phase_ = 0;
};

/// One frame of pulse trains. Train j is high on the frame's first `counts[j]` clocks. No count
/// exceeds Tf - 1, so the last clock is free for handing the result on.
class PulseFrame {
 public:
  bool busy() const { return busy_; }
  bool last_clock(const Shape& shape) const { return busy_ && timer_ == shape.max_pulses(); }
  bool pulse(int train) const { return timer_ < counts_[train]; }
  int timer() const { return timer_; }

  void start(const Pulses& counts) {
    std::ranges::copy(counts, counts_.begin());
    timer_ = 0;
    busy_ = true;
  }
  void advance() { ++timer_; }
  void stop() { busy_ = false; }

 private:
  SynapseBank<uint16_t> counts_{};
  uint16_t timer_ = 0;  // frame_bits wide
  bool busy_ = false;
};

}  // namespace radial::hw::rbfnn
