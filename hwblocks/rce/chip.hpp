// The RCE processor of Cho, Jung, Lee and Jung (Electronics 8(5):563, 2019, Fig. 6), with a
// projection in front. The paper gives its blocks and cycle totals; the schedule (Step) is ours.
//
//   code --> projection --+                    +--> neuron units <--> ANDU
//                         +--> FMU --> NCU ----+                       |
//   beat -----------------+             ^  +--> result                 |
//   request ----------------------------+------------------------------+
//
// Requests and vectors are paired in order. A vector comes as codes or as beats; the host lets one
// kind drain before it sends the other. Every output comes from registers, and all reset to 0.
#pragma once

#include <cstdint>

#include "hwblocks/common/fifo.hpp"
#include "hwblocks/common/stream.hpp"
#include "hwblocks/rce/control_unit.hpp"
#include "hwblocks/rce/detection_unit.hpp"
#include "hwblocks/rce/neuron_units.hpp"
#include "hwblocks/rce/ports.hpp"
#include "hwblocks/rce/projection_array.hpp"

namespace radial::hw {
class Vcd;
}

namespace radial::hw::rce {

/// The feature memory unit (FMU): it holds a whole vector, and passes beats on as they come, so the
/// next vector can arrive while this one is decided. It has one spare word, so that even a vector
/// of one beat can be written and read on the same clock.
using FeatureMemory = Fifo<Beat>;

class Chip {
 public:
  struct Inputs {
    Stream<Request> request;
    Stream<Beat> beat;
    Stream<int16_t> code;
    Stream<Coefficient> coefficient;
    bool result_ready = true;
  };

  struct Counters {
    uint64_t cycles = 0;
    uint64_t busy = 0;        ///< the units added a beat
    uint64_t projecting = 0;  ///< the projection took a code
    uint64_t stalled = 0;     ///< a result waited for the host
  };

  explicit Chip(const Shape& shape);

  Settings settings;

  bool request_ready() const { return control_.request_ready(); }
  bool beat_ready() const { return memory_.ready() && !projection_.out().valid; }
  bool code_ready() const { return projection_.code_ready(); }
  const Stream<Result>& result() const { return control_.result(); }

  void tick(const Inputs& in);

  const Shape& shape() const { return shape_; }
  const Counters& counters() const { return counters_; }
  const NeuronUnits& units() const { return units_; }

  /// Adds the blocks' main registers, and those of the first few units.
  void probe(Vcd& vcd) const;

 private:
  Shape shape_;
  ProjectionArray projection_;
  FeatureMemory memory_;
  ControlUnit control_;
  NeuronUnits units_;
  DetectionUnit detection_;
  Counters counters_;
};

}  // namespace radial::hw::rce
