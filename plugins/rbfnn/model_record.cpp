#include "plugins/rbfnn/model_record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <radial/error.hpp>
#include <span>

namespace radial::rbfnn {
namespace {

constexpr Record::Range<int16_t> kWeightRange{-RBFNN_MAX_WEIGHT, RBFNN_MAX_WEIGHT};

rbfnn_network read_network(const Record& record, size_t inputs, int frame_bits) {
  const auto weights = record.numbers<int16_t>("weights", {}, kWeightRange);
  const size_t units = weights.size();
  if (units == 0 || units > RBFNN_MAX_UNITS) {
    throw Error(fmt::format("weights: expected 1 to {} values, found {}", +RBFNN_MAX_UNITS, units));
  }
  const auto centres = record.numbers<uint8_t>("centres", units * inputs);
  const auto widths = record.numbers<uint8_t>("widths", units, {0, RBFNN_MAX_WIDTH});
  rbfnn_network network{.input_count = uint8_t(inputs),
                        .unit_count = uint8_t(units),
                        .frame_bits = uint8_t(frame_bits),
                        .bias = record.number("bias", kWeightRange)};
  for (size_t j = 0; j < units; ++j) {
    network.units[j] = {.width = widths[j], .weight = weights[j]};
    std::copy_n(&centres[j * inputs], inputs, network.units[j].centre);
  }
  return network;
}

}  // namespace

void write_record(const rbfnn_model& model, Record& record) {
  const rbfnn_network& network = model.network;
  std::vector<int> centres;
  std::vector<int> widths;
  std::vector<int> weights;
  for (const rbfnn_unit& unit : std::span(network.units, network.unit_count)) {
    centres.insert(centres.end(), unit.centre, unit.centre + network.input_count);
    widths.push_back(unit.width);
    weights.push_back(unit.weight);
  }
  record.put_numbers("blur_taps", std::vector<int>{model.front.outer_tap, model.front.inner_tap});
  if (model.front.stage == RBFNN_GRADIENT) record.put_number("contrast", model.front.contrast);
  record.put_numbers("centres", centres, network.input_count);
  record.put_numbers("widths", widths);
  record.put_numbers("weights", weights);
  record.put_number("bias", network.bias);
  record.put_number("gain", model.gain);
  record.put_number("low", model.low);
  record.put_number("high", model.high);
}

rbfnn_model read_record(const Record& record, rbfnn_stage_id stage, int frame_bits) {
  const auto taps = record.numbers<uint8_t>("blur_taps", 2, {0, RBFNN_MAX_BLUR});
  rbfnn_model model{.front = {uint8_t(stage), taps[0], taps[1]},
                    .network = read_network(record, rbfnn_stages[stage].input_count, frame_bits),
                    .gain = record.number<uint16_t>("gain", {1, INT16_MAX}),
                    .low = record.number<uint8_t>("low", {1, 255})};
  model.high = record.number<uint8_t>("high", {model.low, 255});
  if (stage == RBFNN_GRADIENT) {
    model.front.contrast = record.number<uint16_t>("contrast", {1, RBFNN_MAX_CONTRAST});
  }
  return model;
}

}  // namespace radial::rbfnn
