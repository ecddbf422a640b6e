#include "plugins/rce/node/export_c.hpp"

#include <radial/c_stage.hpp>

#include "embedded/kRceC.hpp"

namespace radial::rce {

static_assert(int{RADIAL_RCE_UNCERTAIN} == int(Status::uncertain) &&
              int{RADIAL_RCE_UNKNOWN} == int(Status::unknown));

void classifier_c(const State& state, CStage& stage) {
  const Model& model = state.model;
  const radial_rce_encoder encoder = model.encoder.view();
  const radial_rce_network network = model.network.view();
  stage.ship(embedded::kRceC, "rce.h");
  stage.constant("radial_rce_encoder", "encoder",
                 CValue::fields({{"features", encoder.features},
                                 {"bytes", encoder.bytes},
                                 {"code_bits", encoder.code_bits},
                                 {"weights", stage.table("weights", model.encoder.weights)},
                                 {"biases", stage.table("biases", model.encoder.biases)},
                                 {"shifts", stage.table("shifts", model.encoder.shifts)}}));
  stage.constant("radial_rce_network", "network",
                 CValue::fields({{"neurons", network.neurons},
                                 {"bytes", network.bytes},
                                 {"metric", int{network.metric}},
                                 {"margin", network.margin},
                                 {"centres", stage.table("centres", model.network.centres)},
                                 {"radii", stage.table("radii", model.network.radii)},
                                 {"labels", stage.table("classes", model.network.labels)},
                                 {"all_contend", network.all_contend}}));
  stage.constant("uint32_t", "least_values", state.least_values, sizeof state.least_values);
  stage.constant("uint32_t", "most_saturated", state.most_saturated, sizeof state.most_saturated);
  stage.member<uint8_t>("bytes", encoder.bytes);
  stage.run = R"(
  radial_rce_match winner;
  (void)rows;
  radial_rce_encode(&$encoder, codes, state->$bytes);
  result->status = (uint8_t)radial_rce_classify(&$network, state->$bytes, &winner);
  if (radial_rce_count_values(codes, $encoder.features) < $least_values ||
      radial_rce_count_saturated(codes, $encoder.features, $encoder.code_bits) > $most_saturated) {
    result->status = RADIAL_RCE_UNKNOWN;
  }
  result->label = winner.label;
  result->distance = winner.distance;
  return 1;)";
  stage.code_bytes = 900;
  stage.stack_bytes = 160;
}

}  // namespace radial::rce
