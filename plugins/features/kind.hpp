#pragma once

#include <cstdint>

namespace radial::features {

/// From this rate on, in Hz, the defaults take a signal for sound.
inline constexpr double kLowestAudioRate = 4000;

enum class FeatureKind : uint8_t {
  kStatistics,
  kCorrelations,
  kBands,
  kMel,
  kCepstra,
  kPoints,
  kSubsample,
  kHistograms,
  kColours,
  kHog
};

constexpr bool is_for_pictures(FeatureKind kind) { return kind >= FeatureKind::kSubsample; }

}  // namespace radial::features
