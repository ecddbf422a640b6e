#pragma once

#include <cstdint>

namespace radial::features {

/// From this rate on, in Hz, the defaults take a signal for sound.
inline constexpr double kLowestAudioRate = 4000;

enum class FeatureKind : uint8_t {
  statistics,
  correlations,
  bands,
  mel,
  cepstra,
  points,
  subsample,
  histograms,
  colours,
  hog
};

constexpr bool is_for_pictures(FeatureKind kind) { return kind >= FeatureKind::subsample; }

}  // namespace radial::features
