#include "plugins/rce/processor.hpp"

#include <algorithm>

namespace radial::rce {

using hw::rce::Operation;

void Processor::load(const Model& model, const Rule& rule) {
  const Network& network = model.network;
  encoder_ = model.encoder;
  kind_ = network.emptied();
  host_.chip().settings = {rule, network.margin, network.all_contend};
  host_.ask({.operation = Operation::clear});
  if (encoder_.projects()) load_projection(encoder_);
  for (size_t n = 0; n < network.size(); ++n) {
    host_.ask(
        {.operation = Operation::load, .label = network.labels[n], .radius = network.radii[n]},
        widened(network.centre(n)));
  }
}

void Processor::load_projection(const Encoder& encoder) {
  using Kind = hw::rce::Coefficient::Kind;
  for (uint32_t output = 0; output < encoder.bytes; ++output) {
    host_.write({Kind::bias, output, 0, encoder.biases[output]});
    host_.write({Kind::shift, output, 0, encoder.shifts[output]});
    for (uint32_t f = 0; f < encoder.features; ++f) {
      host_.write(
          {Kind::weight, output, f, encoder.weights[size_t{output} * encoder.features + f]});
    }
  }
}

std::span<const uint8_t> Processor::widened(std::span<const uint8_t> rows) {
  const size_t width = host_.chip().shape().bytes;
  if (width == kind_.bytes) return rows;
  const size_t count = rows.size() / kind_.bytes;
  wide_rows_.assign(count * width, 0);
  for (size_t r = 0; r < count; ++r) {
    std::copy_n(&rows[r * kind_.bytes], kind_.bytes, &wide_rows_[r * width]);
  }
  return wide_rows_;
}

template <class Job>
void Processor::counted(Job job) {
  const hw::rce::Chip::Counters& now = host_.chip().counters();
  const hw::rce::Chip::Counters before = now;
  job();
  work_.counters.cycles += now.cycles - before.cycles;
  work_.counters.busy += now.busy - before.busy;
  work_.counters.projecting += now.projecting - before.projecting;
  work_.counters.stalled += now.stalled - before.stalled;
  work_.latency = std::max(work_.latency, host_.latency());
}

void Processor::classify(std::span<const int16_t> rows, size_t top, Answers& answers) {
  const size_t ranks = std::max<size_t>(top, 1);
  const hw::rce::Request request{.ranks = static_cast<uint16_t>(ranks)};
  results_.clear();
  counted([&] {
    if (encoder_.projects()) return host_.stream(request, rows, results_);
    // Taking the top 8 bits of a code is wiring, which needs no clock.
    host_.stream(request, widened(encode(encoder_, rows)), results_);
  });
  answers.best.clear();
  answers.ranked.clear();
  for (size_t i = 0; i < results_.size(); ++i) {
    const hw::rce::Result& result = results_[i];
    if (i % ranks == 0) {
      answers.best.push_back({result.unit, result.distance, result.label, result.status});
    }
    if (top > 0) answers.ranked.push_back({result.label, result.distance});
  }
}

bool Processor::learn(std::span<const uint8_t> row, Label label) {
  bool full = false;
  counted([&] {
    full = host_.ask({.operation = Operation::learn, .label = label}, widened(row)).full;
  });
  return !full;
}

void Processor::end_pass() {
  counted([&] { host_.ask({.operation = Operation::end_pass}); });
}

Network Processor::network() {
  Network network = kind_;
  std::vector<uint8_t> centre(network.bytes);
  for (uint32_t unit = 0; unit < host_.chip().shape().units; ++unit) {
    const hw::rce::Result neuron = host_.ask({.operation = Operation::read, .unit = unit});
    if (!neuron.found) continue;
    for (uint32_t i = 0; i < network.bytes; ++i) {
      centre[i] = host_.ask({.operation = Operation::read, .unit = unit, .address = i}).centre;
    }
    network.add(centre, neuron.radius, neuron.label);
  }
  return network;
}

}  // namespace radial::rce
