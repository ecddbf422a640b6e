// The vector kernels of the signal features. They give what reference/ gives.
//
// A series here has a stride of 1, and may be read up to kPadding samples past its end.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <vector>

#include "plugins/features/reference/spectrum.h"
#include "plugins/features/reference/statistics.h"
#include "plugins/features/signal/dft_plan.hpp"

namespace radial::features {

inline constexpr size_t kPadding = 64;

/// Frames are measured side by side, one to a vector lane, so nothing is summed across lanes.
inline constexpr size_t kFramesInBatch = 32;

/// A spectrum's tables as measure_frames() wants them, and its room to work.
struct FrameTables {
  explicit FrameTables(const radial_spectrum& spectrum);

  std::vector<DftStage> dft;
  std::vector<int16_t> hann;  ///< Q14

  hwy::AlignedFreeUniquePtr<int16_t[]> samples;  ///< a group's, with a spare row on either side
  hwy::AlignedFreeUniquePtr<int16_t[]> folded;
  hwy::AlignedFreeUniquePtr<int32_t[]> parts;
};

/// Measures `count` whole frames out of a batch of valid ones. `levels` gets a batch-wide row for
/// their energies, then one for each band, as radial_frames has them. False without vectors.
bool measure_frames(const radial_spectrum& spectrum, FrameTables& tables,
                    const int16_t* const* frames, size_t count, int32_t* levels);

/// Fills a `moments` entry for each channel. Channel c starts at first.samples + c x `pitch`.
void sum_moments(const radial_statistics& statistics, radial_series first, size_t pitch,
                 std::vector<int16_t>& scratch, radial_moments* moments);

}  // namespace radial::features
