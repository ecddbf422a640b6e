// Which features a window or a point set gives, in which order and under which names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plugins/features/kind.hpp"
#include "plugins/features/reference/points.h"
#include "plugins/features/reference/statistics.h"
#include "plugins/features/signal/spectrum_tables.hpp"

namespace radial::features {

/// Where a window lies, in rows.
struct Stretch {
  size_t first;
  size_t length;
};

/// All that a plan follows from. Models store this, so how a plan follows from it must not change.
struct SignalDesign {
  std::vector<FeatureKind> kinds;
  std::vector<std::string> channels;
  std::vector<int32_t> zero;  ///< each channel's code for a physical zero
  double rate = 0;            ///< Hz; only mel bands need it
  uint32_t length = 0;        ///< of a window; 0 if it varies
  uint32_t bands = 6;
  uint32_t mels = 24;
  uint32_t cepstra = 13;
  uint32_t steps = 8;
  double trim = 25;  ///< dB
  uint32_t dimensions = 3;

  bool has(FeatureKind kind) const;
};

/// The features are the number of points, if there are points; the statistics, channel by channel;
/// and each spectrum, channel by channel.
struct SignalPlan {
  explicit SignalPlan(const SignalDesign& design);

  /// It points into this plan. With points, its channels are the axes and the spacing.
  radial_statistics statistics() const {
    return {static_cast<uint32_t>(zero.size()), chosen, zero.data()};
  }

  std::optional<radial_points> points;
  uint32_t chosen = 0;
  std::vector<int32_t> zero;
  std::vector<SpectrumTables> spectra;
  std::vector<std::string> names;

 private:
  void add_points(const SignalDesign& design);
  void add_statistics(const std::vector<std::string>& channels);
  void add_spectrum(SpectrumTables tables, const char* word, const SignalDesign& design);
};

/// A channel's name without its digits: "X" for "X11".
std::string axis_of(std::string channel);

}  // namespace radial::features
