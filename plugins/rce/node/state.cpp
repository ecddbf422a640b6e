#include "plugins/rce/node/state.hpp"

#include <radial/error.hpp>
#include <string>

namespace radial::rce {
namespace {

void save_plan(const Plan& plan, Record& record) {
  const Rule& rule = plan.rule;
  record.put_number("passes", plan.passes);
  record.put_number("start_radius", rule.start_radius);
  record.put_number("least_radius", rule.min_radius);
  record.put_number("alpha_256ths", rule.alpha);
  record.put_number("beta_256ths", rule.beta);
  record.put_number("middle_gain", rule.middle_gain);
  record.put_number("core_gain", rule.core_gain);
  record.put_number("least_count", rule.min_count);
}

Plan load_plan(const Record& record, Method method, uint32_t max_radius) {
  Plan plan{rule_of(method), record.number<int>("passes", {1, kMaxPasses})};
  Rule& rule = plan.rule;
  rule.start_radius = record.number<uint32_t>("start_radius", {0, max_radius});
  rule.min_radius = record.number<uint32_t>("least_radius", {0, max_radius});
  rule.alpha = record.number<hw::rce::Rate>("alpha_256ths", {0, hw::rce::kUnitRate});
  rule.beta = record.number<hw::rce::Rate>("beta_256ths", {0, hw::rce::kUnitRate});
  rule.middle_gain = record.number<uint8_t>("middle_gain");
  rule.core_gain = record.number<uint8_t>("core_gain");
  rule.min_count = record.number<uint8_t>("least_count");
  return plan;
}

void save_memory(const Memory& memory, uint32_t bytes, Record& record) {
  record.put_number("errors_in_1000", memory.errors_in_1000);
  record.put_numbers("memory_counts", memory.counts);
  record.put_numbers("memory_means", memory.means, bytes);
  record.put_numbers("memory_deviations", memory.deviations, bytes);
}

Memory load_memory(const Record& record, uint32_t bytes) {
  Memory memory;
  memory.errors_in_1000 = record.number<uint32_t>("errors_in_1000", {0, 1000});
  memory.counts = record.numbers<uint32_t>("memory_counts", {}, {1, UINT32_MAX});
  memory.means = record.numbers<uint8_t>("memory_means", memory.counts.size() * bytes);
  memory.deviations = record.numbers<uint8_t>("memory_deviations", memory.means.size());
  return memory;
}

Encoder load_encoder(const Record& record) {
  Encoder encoder;
  encoder.features = encoder.bytes = record.number<uint32_t>("features", {1, hw::rce::kMaxBytes});
  encoder.code_bits = record.number<int>("code_bits", {2, 16});
  if (!record.has("weights")) return encoder;
  encoder.bytes = record.number<uint32_t>("outputs", {1, hw::rce::kMaxBytes});
  encoder.weights = record.numbers<int8_t>("weights", size_t{encoder.bytes} * encoder.features);
  encoder.biases = record.numbers<int32_t>("biases", encoder.bytes);
  encoder.shifts = record.numbers<uint8_t>("shifts", encoder.bytes, {0, 31});
  return encoder;
}

Network load_network(const Record& record, uint32_t bytes, Metric metric, size_t classes) {
  Network network{bytes, metric};
  network.margin = record.number<uint32_t>("margin", {0, hw::rce::max_distance(metric, bytes)});
  network.all_contend = record.number<int>("all_contend", {0, 1}) == 1;
  network.labels = record.numbers<Label>("labels", {}, {0, static_cast<Label>(classes - 1)});
  if (network.labels.empty()) throw Error("'labels' is empty: expected at least one neuron");
  network.radii = record.numbers<uint32_t>("radii", network.size(), {0, network.max_radius()});
  network.centres = record.numbers<uint8_t>("centres", network.size() * bytes);
  return network;
}

}  // namespace

size_t State::model_bytes() const {
  const auto bytes = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
  const auto& [encoder, network, memory] = model;
  return bytes(encoder.weights, encoder.biases, encoder.shifts, network.centres, network.radii,
               network.labels);
}

void save_state(const State& state, Record& record) {
  const auto& [encoder, network, memory] = state.model;
  std::vector<std::string> names;
  for (const Symbol name : state.classes) names.emplace_back(name.text());
  record.put_texts("classes", std::move(names));
  record.put_number("features", encoder.features);
  record.put_number("code_bits", encoder.code_bits);
  record.put_number("least_values", state.least_values);
  record.put_number("most_saturated", state.most_saturated);
  if (encoder.projects()) {
    record.put_number("outputs", encoder.bytes);
    record.put_numbers("weights", encoder.weights, encoder.features);
    record.put_numbers("biases", encoder.biases);
    record.put_numbers("shifts", encoder.shifts);
  }
  record.put_number("margin", network.margin);
  record.put_number("all_contend", network.all_contend ? 1 : 0);
  record.put_numbers("labels", network.labels);
  record.put_numbers("radii", network.radii);
  record.put_numbers("centres", network.centres, network.bytes);
  if (!memory.counts.empty()) save_memory(memory, network.bytes, record);
  if (state.plan) save_plan(*state.plan, record);
}

State load_state(const Record& record, Method method, Metric metric) {
  State state;
  for (const std::string& name : record.texts("classes")) state.classes.emplace_back(name);
  if (state.classes.empty()) throw Error("'classes' is empty: expected at least one name");
  state.model.encoder = load_encoder(record);
  if (record.has("least_values")) {
    state.least_values = record.number<uint32_t>("least_values", {1, state.model.encoder.features});
  }
  if (record.has("most_saturated")) {
    state.most_saturated = record.number<uint32_t>("most_saturated", {0, hw::rce::kMaxBytes});
  }
  state.model.network =
      load_network(record, state.model.encoder.bytes, metric, state.classes.size());
  if (record.has("memory_counts"))
    state.model.memory = load_memory(record, state.model.encoder.bytes);
  if (method != Method::compact) {
    state.plan = load_plan(record, method, state.model.network.max_radius());
  }
  return state;
}

}  // namespace radial::rce
