#pragma once

#include <array>
#include <cstdint>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/rbfnn/pulse_multiplier.hpp"

namespace radial::hw::rbfnn {

/// The weight update block (the paper's Figs. 5 and 6), which holds the weights.
///
/// It shifts the error left by the rate, saturating at 15 bits, and multiplies that by each unit's
/// pulse train for one frame. Tw is high on the frame's last clock, at whose end each weight takes
/// its change, saturating at +-kMaxWeight. A lesson takes Tf + 1 clocks.
class WeightUpdate {
 public:
  struct Lesson {
    int16_t output = 0;  ///< What the network counted.
    uint8_t target = 0;  ///< What it should have.
    uint8_t rate = 0;    ///< 4 bits.
    Pulses pulses{};
  };
  struct WeightWrite {
    uint8_t synapse = 0;  ///< Below the shape's synapses().
    int16_t weight = 0;
  };
  struct In {
    Stream<Lesson> lesson;
    Stream<WeightWrite> write;  ///< Always taken. It overrides a change on the same clock.
  };

  /// The shape's inputs play no part.
  explicit WeightUpdate(const Shape& shape) : shape_(shape) {}

  bool ready() const { return !frame_.busy(); }
  bool tw() const { return frame_.last_clock(shape_); }
  const Weights& weights() const { return weights_; }

  void tick(const In& in);
  void probe(Vcd& vcd) const;

 private:
  void start(const Lesson& lesson);
  void count_pulses();
  void latch();

  Shape shape_;
  PulseFrame frame_;
  uint16_t step_ = 0;   // the size of the shifted error, 15 bits
  bool lower_ = false;  // its sign: the output was too high
  SynapseBank<PulseMultiplier> multipliers_{};
  SynapseBank<uint16_t> changes_{};  // frame_bits wide
  Weights weights_{};
};

}  // namespace radial::hw::rbfnn
