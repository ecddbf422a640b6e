#include "plugins/rbfnn/hardware/chip_config.hpp"

#include <algorithm>

#include "plugins/rbfnn/detect/bounds.hpp"

namespace radial::rbfnn {
namespace {

using hw::rbfnn::Filter;
using hw::rbfnn::InputStage;

static_assert(int{RBFNN_CONTEXT} == int(InputStage::Kind::context) &&
                  int{RBFNN_RIDGE} == int(Filter::ridge),
              "the reference and the chip list their stages and filters in the same order");

int flat_below(const rbfnn_model& model) {
  if (model.front.stage == RBFNN_GRADIENT) return least_weak_level(model);
  return int{flat_strength(model) < model.low};
}

InputStage::Config input_config(const rbfnn_front& front) {
  const rbfnn_stage& stage = rbfnn_stages[front.stage];
  InputStage::Config config{.kind = InputStage::Kind{front.stage},
                            .blur_taps = blur_taps(front),
                            .fraction_bits = stage.fraction_bits,
                            .contrast = front.contrast};
  for (int p = 0; p < stage.plane_count; ++p) {
    const rbfnn_plane plane = stage.planes[p];
    config.planes.push_back(
        {Filter{plane.filter}, plane.source, plane.reach, (stage.tapped >> p & 1) != 0});
  }
  return config;
}

}  // namespace

hw::rbfnn::Shape shape_of(const rbfnn_network& network) {
  return {network.input_count, network.unit_count, network.frame_bits};
}

hw::rbfnn::Parameters parameters_of(const rbfnn_network& network) {
  hw::rbfnn::Parameters parameters;
  for (int j = 0; j < network.unit_count; ++j) {
    std::ranges::copy(network.units[j].centre, parameters.centres[j].begin());
    parameters.widths[j] = network.units[j].width;
    parameters.weights[j] = network.units[j].weight;
  }
  parameters.weights[network.unit_count] = network.bias;
  return parameters;
}

hw::rbfnn::EdgeChip::Config chip_config(const rbfnn_model& model, int lanes, bool skip_flat) {
  hw::rbfnn::EdgeChip::Config config{.shape = shape_of(model.network),
                                     .lanes = lanes,
                                     .input = input_config(model.front),
                                     .parameters = parameters_of(model.network),
                                     .gain = model.gain,
                                     .hysteresis = model.binary != 0,
                                     .low = model.low,
                                     .high = model.high};
  if (skip_flat && model.binary) config.input.flat_below = flat_below(model);
  return config;
}

}  // namespace radial::rbfnn
