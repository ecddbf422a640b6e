#include "plugins/features/node/export_c.hpp"

#include <radial/c_stage.hpp>

#include "embedded/kFeaturesC.hpp"
#include "plugins/features/reference/window.h"

namespace radial::features {

void window_c(const Format& windows, CStage& stage) {
  // A whole recording is a window that never fills: its one spare row tells of an overflow.
  const bool whole = windows.length == 0;
  const auto size = uint32_t(whole ? stage.max_samples + 1 : windows.length);
  stage.ship(embedded::kFeaturesC, "window.h");
  stage.constant("radial_window", "shape",
                 CValue::fields({{"channels", uint32_t(windows.channels.size())},
                                 {"size", size},
                                 {"hop", whole ? size : uint32_t(windows.hop)}}),
                 sizeof(radial_window));
  stage.member<radial_window_state>("place", 1, "radial_window_state");
  stage.member<int16_t>("samples", size * windows.channels.size());
  stage.code_bytes = 300;
  stage.stack_bytes = 32;
  if (!whole) {
    stage.run = R"(
  (void)rows;
  if (!radial_window_push(&$shape, state->$place,
                          state->$samples, codes)) return 0;
  return $next(state, state->$samples, $shape.size, result);)";
    return;
  }
  stage.run = R"(
  (void)rows;
  (void)result;
  if (state->$place->filled == $shape.size) return -1;
  return -radial_window_push(&$shape, state->$place, state->$samples, codes);)";
  stage.end = R"(
  const uint32_t rows = state->$place->filled;
  if (rows == $shape.size) return -1;
  return rows > 0 ? $next(state, state->$samples, rows, result) : 0;)";
}

void scaling_c(const Scaling& scaling, CStage& stage) {
  std::vector<CValue> scales;
  for (const auto& [centre, gain, shift] : scaling)
    scales.push_back(CValue::list(std::initializer_list<CValue>{centre, gain, shift}));
  stage.ship(embedded::kFeaturesC, "scale.h");
  stage.table("radial_scale", "scales", CValue::list(scales), scales.size() * sizeof(radial_scale));
  stage.member<int32_t>("raw", scales.size());
  stage.member<int16_t>("codes", scales.size());
  stage.run += R"(
  for (ptrdiff_t at = 0; at < raw - state->$raw; ++at) {
    state->$codes[at] =
        radial_scale_feature(&$scales[at], state->$raw[at]);
  }
  return $next(state, state->$codes, 1, result);)";
  stage.code_bytes += 250;
}

}  // namespace radial::features
