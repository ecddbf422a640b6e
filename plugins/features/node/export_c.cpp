#include "plugins/features/node/export_c.hpp"

#include <fmt/core.h>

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
  stage.code_bytes = 380;
  stage.stack_bytes = 32;
  if (!whole) {
    stage.run = R"(
  (void)rows;
  if (!radial_window_push(&$shape, state->$place,
                          state->$samples, codes)) return 0;
  return $next(state, state->$samples, radial_window_rows(state->$place), result);)";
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
  if (rows == 0) return 0;
  return $next(state, state->$samples, radial_window_rows(state->$place), result);)";
}

void scaling_c(const Scaling& scaling, size_t channels, CStage& stage) {
  std::vector<CValue> scales;
  for (const auto& [centre, gain, shift] : scaling)
    scales.push_back(CValue::list(std::initializer_list<CValue>{centre, gain, shift}));
  stage.ship(embedded::kFeaturesC, "scale.h");
  stage.table("radial_scale", "scales", CValue::list(scales), scales.size() * sizeof(radial_scale));
  stage.member<int32_t>("raw", scales.size());
  stage.member<int16_t>("codes", scales.size());
  stage.run = fmt::format(R"(
  if (radial_is_blank(codes, rows * {})) {{
    for (size_t at = 0; at < {}; ++at) state->$codes[at] = RADIAL_MISSING_CODE;
    return $next(state, state->$codes, 1, result);
  }}{})",
                          channels, scales.size(), stage.run);
  stage.run += R"(
  for (ptrdiff_t at = 0; at < raw - state->$raw; ++at) {
    state->$codes[at] =
        radial_scale_feature(&$scales[at], state->$raw[at]);
  }
  return $next(state, state->$codes, 1, result);)";
  stage.code_bytes += 330;
}

}  // namespace radial::features
