#include "plugins/rce/node/export_rtl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <radial/error.hpp>

#include "embedded/kRceRtl.hpp"
#include "plugins/common/rtl_design.hpp"

namespace radial::rce {
namespace {

/// Each is a row that the bench simulates on every unit.
constexpr size_t kMostAimedRows = 1024;

/// Codes that the projection takes to about `centre`, by Kaczmarz's method: each output's equation
/// is solved in turn, by the smallest step.
std::vector<double> unproject(const Encoder& encoder, std::span<const uint8_t> centre,
                              double most) {
  constexpr size_t kSweeps = 30;
  std::vector<double> codes(encoder.features);
  for (size_t step = 0; step < kSweeps * encoder.bytes; ++step) {
    const size_t output = step % encoder.bytes;
    const int8_t* weights = &encoder.weights[output * encoder.features];
    const double norm = std::inner_product(weights, weights + codes.size(), weights, 1e-9);
    const double miss = std::ldexp(centre[output] + 0.5, encoder.shifts[output]) -
                        std::inner_product(codes.begin(), codes.end(), weights, 0.0) -
                        encoder.biases[output];
    for (size_t f = 0; f < codes.size(); ++f) {
      codes[f] = std::clamp(codes[f] + miss * weights[f] / norm, -most, most);
    }
  }
  return codes;
}

/// A row at which this neuron should win, so that the bench sees its memories too.
std::vector<int16_t> row_aimed_at(const Encoder& encoder, std::span<const uint8_t> centre) {
  const double most = (1 << (encoder.code_bits - 1)) - 1;
  if (encoder.projects()) {
    const std::vector<double> codes = unproject(encoder, centre, most);
    return {codes.begin(), codes.end()};
  }
  std::vector<int16_t> codes;
  for (const uint8_t byte : centre) {
    codes.push_back(int16_t(std::max(std::ldexp(byte - 128, encoder.code_bits - 8), -most)));
  }
  return codes;
}

void add_golden_row(const Model& model, std::span<const int16_t> codes, RtlDesign& design) {
  const radial_rce_encoder encoder = model.encoder.view();
  const radial_rce_network network = model.network.view();
  std::vector<uint8_t> bytes(network.bytes);
  radial_rce_encode(&encoder, codes.data(), bytes.data());
  radial_rce_match winner{};
  const radial_rce_status status = radial_rce_classify(&network, bytes.data(), &winner);
  design.stimulus.add_row(codes);
  design.expected.insert(design.expected.end(), {status, winner.label, winner.distance,
                                                 winner.neuron, network.radii[winner.neuron]});
}

void add_golden_rows(const Model& model, const Golden& golden, RtlDesign& design) {
  const size_t features = model.encoder.features;
  for (const Packet& packet : golden.inputs) {
    const std::span<const int16_t> codes = std::get<Codes>(packet).values;
    for (size_t i = 0; i < codes.size(); i += features) {
      add_golden_row(model, codes.subspan(i, features), design);
    }
  }
  add_golden_row(model, std::vector<int16_t>(features, INT16_MIN), design);
  const size_t neurons = model.network.size();
  const size_t aimed = std::min(neurons, kMostAimedRows);
  for (size_t i = 0; i < aimed; ++i) {
    const std::span<const uint8_t> centre = model.network.centre(i * neurons / aimed);
    add_golden_row(model, row_aimed_at(model.encoder, centre), design);
  }
}

void add_images(const Model& model, const hw::rce::Shape& shape, RtlDesign& design) {
  const auto& [encoder, network, memory] = model;
  MemoryImage centres{.per_word = shape.lanes};
  for (size_t n = 0; n < network.size(); ++n) centres.add_row(network.centre(n));
  design.images = {
      {"centres", centres},
      {"radii", MemoryImage::of(network.radii, hw::rce::radius_bits(shape.metric, shape.bytes))},
      {"labels", MemoryImage::of(network.labels, 16)}};
  if (!encoder.projects()) return;
  design.images.emplace_back("weights", MemoryImage::of(encoder.weights, 8));
  design.images.emplace_back("biases", MemoryImage::of(encoder.biases, 32));
  design.images.emplace_back("shifts", MemoryImage::of(encoder.shifts, 5));
}

RtlDesign classifier_design(const Model& model, const hw::rce::Shape& shape) {
  const auto& [encoder, network, memory] = model;
  const int distance_bits = hw::rce::distance_bits(shape.metric, shape.bytes);
  const uint32_t margin =
      std::min(network.margin, hw::rce::max_distance(shape.metric, shape.bytes));
  const uint32_t word_codes = encoder.projects() ? 1 : shape.lanes;
  const auto bit = [](bool value) { return value ? "1'b1" : "1'b0"; };
  const bool l2 = shape.metric == Metric::l2;
  // Loading, then one row, with room for the bench's stalls.
  const int64_t clocks = int64_t{shape.beats() + 8} * (shape.units + 8) +
                         int64_t{shape.bytes + 8} * (encoder.features + 8);
  return {
      .name = "rce",
      .module = "rce_classifier",
      .sources = embedded::kRceRtl,
      .parameters = {{"Units", std::to_string(shape.units)},
                     {"Neurons", std::to_string(network.size())},
                     {"Bytes", std::to_string(shape.bytes)},
                     {"Lanes", std::to_string(shape.lanes)},
                     {"Features", std::to_string(shape.features)},
                     {"CodeBits", std::to_string(encoder.code_bits)},
                     {"L2", bit(l2)},
                     {"Margin", std::to_string(margin)},
                     {"AllContend", bit(network.all_contend)}},
      .input = {"codes_i", 16 * int(word_codes),
                fmt::format("A row is {1} codes, {0} to a word, the first in the low bits. A code "
                            "is {2} bits, sign-extended to 16; 0x8000 if missing",
                            word_codes, encoder.features, encoder.code_bits)},
      .outputs = {{"status_o", 2, "0 identified, 1 uncertain, 2 unknown"},
                  {"label_o", 16, "The best class, by its number in `rce/labels.txt`"},
                  {"distance_o", distance_bits,
                   l2 ? "The squared distance to the winning neuron"
                      : "The distance to the winning neuron"},
                  {"neuron_o", std::max(1, int(std::bit_width(shape.units - 1))), "That neuron"},
                  {"radius_o", hw::rce::radius_bits(shape.metric, shape.bytes), "Its radius"}},
      .most_copies = std::max(shape.units, shape.beats() * shape.lanes),
      .stimulus = {.bits = 16, .per_word = word_codes},
      .patience = 2 * clocks};
}

std::string label_list(const std::vector<Symbol>& classes) {
  std::string text;
  for (size_t i = 0; i < classes.size(); ++i)
    text += fmt::format("{} {:?}\n", i, classes[i].text());
  return text;
}

}  // namespace

RtlPart classifier_rtl(const State& state, const hw::rce::Shape& shape, const Golden& golden) {
  const Network& network = state.model.network;
  if (shape.bytes != network.bytes) {
    throw UsageError(fmt::format("unit-bytes: expected the model's {} for exported RTL, found {}",
                                 network.bytes, shape.bytes));
  }
  RtlDesign design = classifier_design(state.model, shape);
  add_images(state.model, shape, design);
  add_golden_rows(state.model, golden, design);
  RtlPart part = package(
      design,
      fmt::format(
          "The RCE processor{}, with {} units of {} bytes. After reset it loads the model's {} "
          "neurons from ROM, and only then raises `in_ready_o`. It gives one result a row.",
          shape.features > 0 ? " and its projection" : "", shape.units, shape.bytes,
          network.size()));
  part.files.push_back({"rce/labels.txt", label_list(state.classes)});
  part.left_to_host = {"the novelty, which is the distance as a length over the radius",
                       fmt::format("calling a row unknown if fewer than {} of its codes are not "
                                   "missing, or more than {} are at an end of their range",
                                   state.least_values,
                                   std::min(state.most_saturated, state.model.encoder.features))};
  return part;
}

}  // namespace radial::rce
