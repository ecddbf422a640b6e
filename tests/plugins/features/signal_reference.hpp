// A plan's features by the portable C.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "plugins/features/signal/plan.hpp"

namespace radial::features {

using Samples = std::vector<int16_t>;
using Raw = std::vector<int32_t>;

inline SignalDesign design_for(std::vector<FeatureKind> kinds, size_t channels, uint32_t length) {
  SignalDesign design{.kinds = std::move(kinds), .rate = 8000, .length = length};
  for (size_t channel = 0; channel < channels; ++channel) {
    design.channels.emplace_back(1, static_cast<char>('a' + channel));
    design.zero.push_back(-300 * static_cast<int32_t>(channel));
  }
  return design;
}

inline Raw by_reference(const SignalPlan& plan, Samples rows) {
  const radial_statistics statistics = plan.statistics();
  Raw raw(plan.names.size());
  int32_t* end = raw.data();
  if (plan.points) {
    const Samples row = rows;
    rows.resize(size_t{plan.points->slots} * statistics.channels);
    *end = static_cast<int32_t>(radial_gather_points(&*plan.points, row.data(), rows.data()));
    rows.resize(size_t{statistics.channels} * std::max(*end++, 1));
  }
  const auto length = static_cast<uint32_t>(rows.size() / statistics.channels);
  std::vector<radial_moments> moments(statistics.channels);
  end = radial_compute_statistics(&statistics, rows.data(), length, moments.data(), end);
  for (const SpectrumTables& tables : plan.spectra) {
    const radial_spectrum spectrum = tables.view();
    Samples workspace(spectrum.frame);
    Raw totals(spectrum.bands);
    for (uint32_t channel = 0; channel < statistics.channels; ++channel) {
      end = radial_compute_spectrum(&spectrum, {&rows[channel], length, statistics.channels},
                                    workspace.data(), totals.data(), end);
    }
  }
  REQUIRE(end == raw.data() + raw.size());
  return raw;
}

}  // namespace radial::features
