#include "hwblocks/rce/chip.hpp"

#include <algorithm>
#include <string>

#include "hwblocks/common/vcd.hpp"

namespace radial::hw::rce {

Chip::Chip(const Shape& shape)
    : shape_(shape),
      projection_(shape),
      memory_(shape.beats() + 1),
      control_(shape),
      units_(shape),
      detection_(shape) {}

void Chip::tick(const Inputs& in) {
  // The wires between the blocks, as they stand before the edge.
  const Command& command = control_.command();
  const Feedback feedback = detection_.feedback(command, units_);
  const Result finding = detection_.finding();
  const Stream<Beat> stored = memory_.out();
  const bool memory_ready = memory_.ready();

  ++counters_.cycles;
  counters_.busy += command.step == Step::accumulate;
  counters_.projecting += in.code.valid && code_ready();
  counters_.stalled += result().valid && !in.result_ready;

  // A block ticks before any whose registers it reads by reference.
  memory_.tick(projection_.out().valid ? projection_.out() : in.beat, control_.beat_ready());
  projection_.tick(in.code, in.coefficient, memory_ready);
  detection_.tick(command, units_, settings);
  units_.tick(command, feedback, settings);
  control_.tick(in.request, stored, finding, in.result_ready, settings.rule);
}

void Chip::probe(Vcd& vcd) const {
  const int distance_width = distance_bits(shape_.metric, shape_.bytes);
  const int radius_width = radius_bits(shape_.metric, shape_.bytes);
  const int unit_width = std::bit_width(shape_.units);
  const auto probe = [&](const std::string& block, const char* name, int bits, const auto& value) {
    vcd.probe(block, name, bits, [&value] { return static_cast<uint64_t>(value); });
  };
  if (shape_.features > 0) {
    vcd.probe("projection", "ready", 1, [this] { return code_ready(); });
    probe("projection", "valid", 1, projection_.out().valid);
    probe("projection", "byte", 8, projection_.out().data[0]);
  }
  vcd.probe("fmu", "beats", std::bit_width(memory_.depth()), [this] { return memory_.count(); });
  const Command& command = control_.command();
  probe("ncu", "operation", 3, command.request.operation);
  probe("ncu", "step", 5, command.step);
  probe("ncu", "index", std::bit_width(kMaxBytes), command.index);
  probe("ncu", "byte", 8, command.beat[0]);
  probe("ncu", "result_valid", 1, result().valid);
  const Result& finding = detection_.finding();
  probe("andu", "found", 1, finding.found);
  probe("andu", "unit", unit_width, finding.unit);
  probe("andu", "label", 16, finding.label);
  probe("andu", "distance", distance_width, finding.distance);
  probe("andu", "status", 2, finding.status);

  constexpr uint32_t kTracedUnits = 4;
  const NeuronUnits::Registers& q = units_.registers();
  for (uint32_t u = 0; u < std::min(shape_.units, kTracedUnits); ++u) {
    const std::string block = "nu" + std::to_string(u);
    probe(block, "used", 1, q.used[u]);
    probe(block, "distance", distance_width, q.distance[u]);
    probe(block, "radius", radius_width, q.radius[u]);
    probe(block, "count", 8, q.count[u]);
    probe(block, "fired", 1, q.fired[u]);
    probe(block, "candidate", 1, q.candidate[u]);
  }
}

}  // namespace radial::hw::rce
