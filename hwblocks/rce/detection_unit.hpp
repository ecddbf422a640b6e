// The activated neuron detection unit (ANDU): every reduction over the units.
//
// It has no tree of comparators. The nearest unit is found by elimination, kSearchBits a clock, so
// the time depends on the width of a distance and not on the number of units. Contenders beat
// silent units; of equals the lowest index wins.
#pragma once

#include "hwblocks/rce/neuron_units.hpp"
#include "hwblocks/rce/ports.hpp"

namespace radial::hw::rce {

class DetectionUnit {
 public:
  explicit DetectionUnit(const Shape& shape) : shape_(shape) {}

  Feedback feedback(const Command& command, const NeuronUnits& units) const {
    const uint8_t digit = command.step == Step::search ? units.lowest_digit(command.index) : 0;
    return {vacancy_, covered_, finding_.label, digit};
  }

  /// What the NCU reports.
  const Result& finding() const { return finding_; }

  void tick(const Command& command, const NeuronUnits& units, const Settings& settings);

 private:
  void pick(const NeuronUnits::Registers& units);
  void challenge(const NeuronUnits::Registers& units, uint32_t margin);
  void read(const Request& request, const NeuronUnits& units);

  Shape shape_;
  uint32_t vacancy_ = 0;
  bool covered_ = false;
  Result finding_;
};

}  // namespace radial::hw::rce
