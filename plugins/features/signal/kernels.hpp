// The vector kernels of the signal features. They give what reference/ gives.
//
// A series here has a stride of 1, and may be read up to kPadding samples past its end.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <vector>

#include "plugins/features/reference/spectrum.h"
#include "plugins/features/reference/statistics.h"

namespace radial::features {

inline constexpr size_t kPadding = 64;

/// A spectrum's tables as the kernels want them, and room to work.
struct FrameWorkspace {
  /// Bins that share a stretch of `basis`.
  static constexpr size_t kTileBins = 32;
  static constexpr size_t kBandPadding = 8;

  struct Band {
    size_t first_bin = 0;
    std::vector<double> weights;  ///< from and to multiples of kBandPadding
  };

  explicit FrameWorkspace(const radial_spectrum& spectrum);

  size_t pairs;  ///< of folded samples
  /// [tile][pair][cosine or sine][bin in the tile][sample in the pair]
  hwy::AlignedFreeUniquePtr<int16_t[]> basis;
  std::vector<int16_t> hann;  ///< Q14
  std::vector<Band> bands;

  std::vector<int16_t> shaped, even, odd;
  std::vector<int32_t> real, imaginary;
  std::vector<double> power;
};

/// For radial_compute_spectrum, with a FrameWorkspace.
extern const radial_frame_kernels kVectorFrameKernels;

/// Fills a `moments` entry for each channel. Channel c starts at first.samples + c x `pitch`.
void sum_moments(const radial_statistics& statistics, radial_series first, size_t pitch,
                 std::vector<int16_t>& scratch, radial_moments* moments);

}  // namespace radial::features
