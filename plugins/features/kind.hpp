#pragma once

#include <cstdint>

namespace radial::features {

/// From this rate on, in Hz, the defaults take a signal for sound.
inline constexpr double kLowestAudioRate = 4000;

enum class FeatureKind : uint8_t { kStatistics, kCorrelations, kBands, kMel, kCepstra, kPoints };

}  // namespace radial::features
