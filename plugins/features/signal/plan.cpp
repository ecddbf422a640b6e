#include "plugins/features/signal/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace radial::features {
namespace {

constexpr std::array<const char*, RADIAL_CORRELATIONS> kStatisticNames = {
    "mean", "deviation", "rms", "minimum", "maximum", "skewness", "log_kurtosis", "crossings"};

constexpr uint32_t kCorrelationBit = 1U << RADIAL_CORRELATIONS;
constexpr uint32_t kStatisticBits = kCorrelationBit - 1;
constexpr uint32_t kPointBits = 1U << RADIAL_MEAN | 1U << RADIAL_DEVIATION | 1U << RADIAL_MINIMUM |
                                1U << RADIAL_MAXIMUM | 1U << RADIAL_SKEWNESS | kCorrelationBit;

}  // namespace

bool SignalDesign::has(FeatureKind kind) const { return std::ranges::count(kinds, kind) > 0; }

std::string axis_of(std::string channel) {
  std::erase_if(channel, [](char letter) { return letter >= '0' && letter <= '9'; });
  return channel;
}

SignalPlan::SignalPlan(const SignalDesign& design) : zero(design.zero) {
  if (design.has(FeatureKind::points)) {
    add_points(design);
    return;
  }
  if (design.has(FeatureKind::statistics)) chosen |= kStatisticBits;
  if (design.has(FeatureKind::correlations)) chosen |= kCorrelationBit;
  add_statistics(design.channels);
  if (design.has(FeatureKind::bands)) {
    add_spectrum(geometric_bands(design.length, design.bands), "band", design);
  }
  for (const FeatureKind kind : {FeatureKind::mel, FeatureKind::cepstra}) {
    if (!design.has(kind)) continue;
    SpectrumTables tables = mel_bands(design.rate, design.mels);
    tables.steps = design.steps;
    tables.trim_below(design.trim);
    if (kind == FeatureKind::cepstra) tables.take_cepstra(design.cepstra);
    add_spectrum(std::move(tables), kind == FeatureKind::mel ? "mel" : "cepstrum", design);
  }
}

void SignalPlan::add_points(const SignalDesign& design) {
  points = {static_cast<uint32_t>(design.channels.size()) / design.dimensions, design.dimensions};
  chosen = kPointBits;
  std::vector<std::string> axes{"x", "y", "z", "w"};
  axes.resize(design.dimensions);
  axes.emplace_back("spacing");
  zero.assign(axes.size(), 0);
  names.emplace_back("points");
  add_statistics(axes);
}

void SignalPlan::add_statistics(const std::vector<std::string>& channels) {
  const radial_statistics view = statistics();
  for (uint32_t channel = 0; channel < channels.size(); ++channel) {
    for (size_t which = 0; which < kStatisticNames.size(); ++which) {
      if (chosen >> which & 1) names.push_back(channels[channel] + '.' + kStatisticNames[which]);
    }
    for (uint32_t other = channel - radial_partners(&view, channel); other < channel; ++other) {
      names.push_back(channels[channel] + ".correlation." + channels[other]);
    }
  }
}

void SignalPlan::add_spectrum(SpectrumTables tables, const char* word, const SignalDesign& design) {
  const radial_spectrum view = tables.view();
  for (const std::string& channel : design.channels) {
    for (uint32_t step = 0; step < view.steps; ++step) {
      const std::string when = view.steps > 1 ? fmt::format(".step{}", step) : "";
      for (uint32_t index = 0; index < (view.cepstra ? view.cepstra : view.bands); ++index) {
        names.push_back(fmt::format("{}{}.{}{}", channel, when, word, index));
      }
    }
  }
  spectra.push_back(std::move(tables));
}

}  // namespace radial::features
