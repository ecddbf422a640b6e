#include <hwy/base.h>

#include "plugins/features/signal/kernels.hpp"

namespace radial::features {

FrameTables::FrameTables(const radial_spectrum& spectrum)
    : folded_pairs(hwy::DivCeil(spectrum.frame, 8U)) {
  const size_t frame = spectrum.frame;
  const size_t padded_bins = hwy::RoundUpTo(spectrum.bins, 2 * kBinsAtOnce);
  basis.resize(padded_bins * folded_pairs * 4);
  for (size_t index = 0; index < spectrum.bins; ++index) {
    const size_t pass = index / (2 * kBinsAtOnce) * 2 + index % 2;
    for (size_t at = 0; at < frame / 4; ++at) {
      const size_t phase = (index + 1) * (2 * at + 1);
      const size_t entry = (pass * folded_pairs + at / 2) * kBinsAtOnce + index / 2 % kBinsAtOnce;
      basis[4 * entry + at % 2] = spectrum.cosine[phase % (2 * frame)];
      basis[4 * entry + 2 + at % 2] = spectrum.cosine[(phase + frame / 2) % (2 * frame)];
    }
  }
  for (size_t at = 0; at < frame; ++at) {
    hann.push_back(static_cast<int16_t>(4 * (RADIAL_UNITY - spectrum.cosine[2 * at + 1])));
  }
  samples = hwy::AllocateAligned<int16_t>(8 * folded_pairs * kFramesInBatch);
  folded = hwy::AllocateAligned<int16_t>(8 * folded_pairs * kFramesInBatch);
  bins = hwy::AllocateAligned<int32_t>(2 * padded_bins * kFramesInBatch);
}

}  // namespace radial::features
