#include "plugins/features/signal/kernels.hpp"

namespace radial::features {

FrameTables::FrameTables(const radial_spectrum& spectrum) : dft(plan_dft(spectrum)) {
  for (size_t at = 0; at < spectrum.frame; ++at) {
    hann.push_back(static_cast<int16_t>(4 * (RADIAL_UNITY - spectrum.cosine[2 * at + 1])));
  }
  // Frames are transposed eight samples at a time.
  samples = hwy::AllocateAligned<int16_t>((spectrum.frame + 8) * kFramesInBatch);
  size_t terms = 0;
  for (const DftStage& stage : dft) terms += 2 * stage.couples.size() * stage.foldings.size();
  folded = hwy::AllocateAligned<int16_t>(terms * kFramesInBatch);
  parts = hwy::AllocateAligned<int32_t>((spare_part(spectrum) + 1) * kFramesInBatch);
}

}  // namespace radial::features
