#include "plugins/rbfnn/export_c.hpp"

#include <radial/c_stage.hpp>

#include "embedded/kRbfnnC.hpp"

namespace radial::rbfnn {
namespace {

CValue front_value(const rbfnn_front& front) {
  return CValue::fields({{"stage", front.stage},
                         {"outer_tap", front.outer_tap},
                         {"inner_tap", front.inner_tap},
                         {"contrast", front.contrast}});
}

CValue network_value(const rbfnn_network& network) {
  std::vector<CValue> units;
  for (const rbfnn_unit& unit : std::span(network.units, network.unit_count)) {
    units.push_back(
        CValue::fields({{"centre", CValue::list(std::span(unit.centre, network.input_count))},
                        {"width", unit.width},
                        {"weight", unit.weight}}));
  }
  return CValue::fields({{"input_count", network.input_count},
                         {"unit_count", network.unit_count},
                         {"frame_bits", network.frame_bits},
                         {"bias", network.bias},
                         {"units", CValue::list(units)}});
}

}  // namespace

void detector_c(const rbfnn_model& model, CStage& stage) {
  stage.ship(embedded::kRbfnnC, "rbfnn_edges.h");
  stage.constant("rbfnn_model", "model",
                 CValue::fields({{"front", front_value(model.front)},
                                 {"network", network_value(model.network)},
                                 {"gain", model.gain},
                                 {"low", model.low},
                                 {"high", model.high},
                                 {"binary", model.binary},
                                 {"invert", model.invert}}),
                 sizeof model);
  stage.run = R"(
  const rbfnn_image image = {pixels, width, height, stride};
  rbfnn_detect(&$model, image, out, out_stride, workspace);)";
  stage.words_per_column = rbfnn_workspace_words(&model.front, 1);
  stage.code_bytes = 3000;
  stage.stack_bytes = 560;
}

}  // namespace radial::rbfnn
