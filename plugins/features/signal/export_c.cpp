#include "plugins/features/signal/export_c.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <radial/c_stage.hpp>

#include "embedded/kFeaturesC.hpp"

namespace radial::features {
namespace {

void points_c(const radial_points& points, CStage& stage) {
  stage.ship(embedded::kFeaturesC, "points.h");
  stage.constant("radial_points", "points",
                 CValue::fields({{"slots", points.slots}, {"dimensions", points.dimensions}}),
                 sizeof points);
  stage.member<int16_t>("gathered", size_t{points.slots} * (points.dimensions + 1));
  stage.run += R"(
  rows = radial_gather_points(&$points, codes, state->$gathered);
  codes = state->$gathered;
  *raw++ = (int32_t)rows;
  if (rows == 0) rows = 1;)";
  stage.code_bytes += 500;
}

void statistics_c(const SignalPlan& plan, CStage& stage) {
  const radial_statistics statistics = plan.statistics();
  stage.ship(embedded::kFeaturesC, "statistics.h");
  stage.constant("radial_statistics", "statistics",
                 CValue::fields({{"channels", statistics.channels},
                                 {"chosen", statistics.chosen},
                                 {"zero", stage.table("zero", plan.zero)}}));
  stage.member<radial_moments>("moments", statistics.channels, "radial_moments");
  stage.run += R"(
  raw = radial_compute_statistics(&$statistics, codes, rows, state->$moments, raw);)";
  stage.code_bytes += 1500;
}

void spectrum_c(const SpectrumTables& tables, size_t index, size_t channels, CStage& stage) {
  const auto own = [&](std::string_view name) { return fmt::format("{}{}", name, index); };
  const radial_spectrum view = tables.view();
  stage.constant("radial_spectrum", own("spectrum"),
                 CValue::fields({{"frame", view.frame},
                                 {"hop", view.hop},
                                 {"bits", view.bits},
                                 {"bins", view.bins},
                                 {"bands", view.bands},
                                 {"steps", view.steps},
                                 {"cepstra", view.cepstra},
                                 {"trim", view.trim},
                                 {"floor", view.floor},
                                 {"cosine", stage.table(own("cosine"), tables.cosine)},
                                 {"band", stage.table(own("band"), tables.band)},
                                 {"weight", stage.table(own("weight"), tables.weight)},
                                 {"dct", stage.table(own("dct"), tables.dct)}}));
  stage.run += fmt::format(R"(
  for (uint32_t channel = 0; channel < {1}; ++channel) {{
    const radial_series series = {{codes + channel, rows, {1}}};
    raw = radial_compute_spectrum(&$spectrum{0}, series,
                                  state->$frame, state->$totals, raw);
  }})",
                           index, channels);
  stage.code_bytes += 150;
}

void spectra_c(const SignalPlan& plan, CStage& stage) {
  stage.ship(embedded::kFeaturesC, "spectrum.h");
  uint32_t frame = 0, bands = 0;
  for (size_t index = 0; index < plan.spectra.size(); ++index) {
    spectrum_c(plan.spectra[index], index, plan.zero.size(), stage);
    frame = std::max(frame, plan.spectra[index].view().frame);
    bands = std::max(bands, plan.spectra[index].bands);
  }
  stage.member<int32_t>("totals", bands);
  stage.member<int16_t>("frame", frame);
  stage.code_bytes += 1500;
  stage.stack_bytes += 160;
}

}  // namespace

void signal_features_c(const SignalPlan& plan, CStage& stage) {
  stage.run = R"(
  int32_t* raw = state->$raw;)";
  stage.code_bytes = 700;  // the logarithms, the gauge, and the compiler's 64-bit division
  stage.stack_bytes = 300;
  if (plan.points) points_c(*plan.points, stage);
  if (plan.chosen != 0) statistics_c(plan, stage);
  if (!plan.spectra.empty()) spectra_c(plan, stage);
}

}  // namespace radial::features
