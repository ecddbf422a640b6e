#pragma once

#include <cstdint>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/rbfnn/pulse_multipliers.hpp"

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
  explicit WeightUpdate(const Shape& shape) : shape_(shape), multipliers_(shape) {}

  bool ready() const { return !multipliers_.busy(); }
  bool tw() const { return multipliers_.last_clock(); }
  const Weights& weights() const { return weights_; }

  void tick(const In& in);
  void probe(Vcd& vcd) const;

 private:
  void start(const Lesson& lesson);
  void latch();

  Shape shape_;
  PulseMultipliers multipliers_;
  Weights step_{};  // one register, the shifted error, wired to every multiplier
  Weights weights_{};
};

}  // namespace radial::hw::rbfnn
