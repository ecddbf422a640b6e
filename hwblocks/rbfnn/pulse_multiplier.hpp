#pragma once

#include <cstdint>

#include "hwblocks/rbfnn/formats.hpp"

namespace radial::hw::rbfnn {

/// A synapse: a 15-bit accumulator that adds `magnitude` on each input pulse, and whose carry is
/// the output pulse. From a cleared phase, n pulses in give floor(n magnitude / 2^15) out.
class PulseMultiplier {
 public:
  /// The output during the present clock. `magnitude` is at most kMaxWeight.
  bool carry(bool pulse, unsigned magnitude) const { return sum(pulse, magnitude) >> kPhaseBits; }

  void tick(bool pulse, unsigned magnitude) { phase_ = sum(pulse, magnitude) & kMaxWeight; }

  unsigned phase() const { return phase_; }

 private:
  unsigned sum(bool pulse, unsigned magnitude) const { return phase_ + magnitude * pulse; }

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
    counts_ = counts;
    timer_ = 0;
    busy_ = true;
  }
  void advance() { ++timer_; }
  void stop() { busy_ = false; }

 private:
  Pulses counts_{};
  uint16_t timer_ = 0;  // frame_bits wide
  bool busy_ = false;
};

}  // namespace radial::hw::rbfnn
