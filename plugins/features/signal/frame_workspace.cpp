#include <hwy/base.h>

#include <algorithm>

#include "plugins/features/signal/kernels.hpp"

namespace radial::features {
namespace {

void fill_basis(const radial_spectrum& spectrum, size_t pairs, int16_t* basis) {
  constexpr size_t kTile = FrameWorkspace::kTileBins;
  const size_t half = spectrum.frame / 2;
  for (size_t bin = 0; bin < spectrum.bins; ++bin) {
    for (size_t at = 0; at < half; ++at) {
      const size_t phase = (bin + 1) * (at + 1) % spectrum.frame;
      int16_t* entry =
          basis + (bin / kTile * pairs + at / 2) * 4 * kTile + bin % kTile * 2 + at % 2;
      // The middle sample is its own mirror image, so folding doubles it.
      entry[0] = static_cast<int16_t>(spectrum.cosine[phase] / (at + 1 == half ? 2 : 1));
      entry[2 * kTile] = spectrum.sine[phase];
    }
  }
}

void add_weight(FrameWorkspace::Band& band, size_t bin, int weight) {
  constexpr size_t kWhole = FrameWorkspace::kBandPadding;
  if (weight == 0) return;
  if (band.weights.empty()) band.first_bin = bin / kWhole * kWhole;
  band.weights.resize(hwy::RoundUpTo(bin + 1, kWhole) - band.first_bin);
  band.weights[bin - band.first_bin] = weight;
}

}  // namespace

FrameWorkspace::FrameWorkspace(const radial_spectrum& spectrum)
    : pairs(hwy::DivCeil(spectrum.frame, 4U)),
      hann(spectrum.frame + kPadding),
      bands(spectrum.bands),
      shaped(spectrum.frame + 2 * kPadding),
      even(spectrum.frame / 2 + kPadding),
      odd(even.size()),
      real(hwy::RoundUpTo(spectrum.bins, kTileBins)),
      imaginary(real.size()),
      power(real.size()) {
  const size_t entries = real.size() * pairs * 4;
  basis = hwy::AllocateAligned<int16_t>(entries);
  std::fill_n(basis.get(), entries, 0);
  fill_basis(spectrum, pairs, basis.get());
  for (size_t at = 0; at < spectrum.frame; ++at) {
    hann[at] = static_cast<int16_t>(4 * (RADIAL_UNITY - spectrum.cosine[at]));
  }
  for (size_t bin = 0; bin < spectrum.bins; ++bin) {
    const size_t band = spectrum.band[bin];
    if (band < bands.size()) add_weight(bands[band], bin, spectrum.weight[bin]);
    if (band > 0) add_weight(bands[band - 1], bin, RADIAL_FULL_WEIGHT - spectrum.weight[bin]);
  }
}

}  // namespace radial::features
