#include "plugins/rce/node/chip_backend.hpp"

#include <fmt/core.h>

#include "hwblocks/rce/cost.hpp"
#include "plugins/rce/node/state.hpp"

namespace radial::rce {
namespace {

int64_t unit_gates(Method method) {
  if (method == Method::zoned) return hw::rce::kZonedUnitGates;
  return method == Method::hpl ? hw::rce::kHplUnitGates : hw::rce::kPlainUnitGates;
}

uint32_t at_least(const Param<int>& size, size_t needed) {
  if (size.optional() && static_cast<size_t>(*size) < needed) {
    throw UsageError(fmt::format("{0}={1} makes the chip too small: it needs {0}={2} or more",
                                 size.name, *size, needed));
  }
  return size.optional().value_or(needed);
}

}  // namespace

ChipBackend::ChipBackend(Node* node)
    : units_(node, "units", std::nullopt,
             "Neuron units on the chip; by default the model's neurons",
             {.min = 1, .max = kMaxNeurons, .role = Role::runtime}),
      unit_bytes_(node, "unit-bytes", std::nullopt,
                  "Bytes of memory in a neuron unit; by default the model's bytes",
                  {.min = 1, .max = hw::rce::kMaxBytes, .role = Role::runtime}),
      lanes_(node, "lanes", 1, "Bytes that the neuron units take in a clock",
             {.min = 1, .max = hw::rce::kMaxLanes, .role = Role::runtime}),
      clock_(node) {}

hw::rce::Shape ChipBackend::smallest_shape(const Model& model) const {
  const auto& [encoder, network, memory] = model;
  return {static_cast<uint32_t>(network.size()), network.bytes, static_cast<uint32_t>(*lanes_),
          encoder.projects() ? encoder.features : 0, network.metric};
}

hw::rce::Shape ChipBackend::shape_for(const Model& model, size_t units) const {
  constexpr int64_t kMaxMemory = 1 << 28;
  hw::rce::Shape shape = smallest_shape(model);
  shape.units = at_least(units_, units);
  shape.bytes = at_least(unit_bytes_, shape.bytes);
  if (hw::rce::memory_bytes(shape) > kMaxMemory) {
    throw UsageError(fmt::format("a chip of {} units x {} bytes is over the limit of {} MB",
                                 shape.units, shape.bytes, kMaxMemory >> 20));
  }
  return shape;
}

void ChipBackend::build(const hw::rce::Shape& shape, Method method) {
  gates_ = hw::rce::estimated_gates(shape, unit_gates(method));
  if (processor_ && processor_->host().chip().shape() == shape) return;
  processor_ =
      std::make_unique<Processor>(shape, processor_ ? processor_->work() : Processor::Work{});
}

Processor& ChipBackend::processor() {
  if (hw::Vcd* vcd = clock_.start_trace()) processor_->host().trace(*vcd);
  return *processor_;
}

void ChipBackend::load(const Model& model, Method method) {
  build(shape_for(model, model.network.size()), method);
  processor_->load(model);
}

Processor& ChipBackend::prepare_to_learn(const Model& model, size_t units, Method method) {
  hw::rce::Shape shape = shape_for(model, units);
  shape.units = units;  // it fills up where software does
  build(shape, method);
  return processor();
}

int64_t ChipBackend::estimated_gates(const Model& model, Method method) const {
  return hw::rce::estimated_gates(smallest_shape(model), unit_gates(method));
}

void ChipBackend::report(Report& report) const {
  if (!processor_) return;
  const hw::rce::Shape& shape = processor_->host().chip().shape();
  const auto& [counters, latency] = processor_->work();
  const auto share = [cycles = counters.cycles](uint64_t part) {
    return cycles > 0 ? static_cast<double>(part) / static_cast<double>(cycles) : 0.0;
  };
  report.hardware = {static_cast<int64_t>(counters.cycles), clock_.hertz(),
                     static_cast<int64_t>(latency), gates_, hw::rce::memory_bytes(shape)};
  report.add("units", shape.units);
  report.add("utilisation", share(counters.busy));
  if (shape.features > 0) report.add("projection_utilisation", share(counters.projecting));
}

}  // namespace radial::rce
