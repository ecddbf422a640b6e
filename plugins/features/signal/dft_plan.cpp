#include "plugins/features/signal/dft_plan.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace radial::features {
namespace {

// Halving a shorter stage gains nothing, and from 128 samples down it would overflow 16 bits.
constexpr uint32_t kLongestLastStage = 200;

using Couples = std::vector<DftStage::Couple>;
using Weights = std::vector<int16_t>;

DftStage::Mirrors mirrors_of(uint32_t sample, uint32_t length) {
  const auto wrapped = [&](uint32_t index) { return static_cast<uint16_t>(index % length); };
  return {wrapped(sample), wrapped(3 * length / 2 - 1 - sample), wrapped(length / 2 + sample),
          wrapped(length - 1 - sample)};
}

/// A sample's phase at a bin is bin x (2 x sample + 1), so a factor may move from one to the other.
/// This one is 1 modulo the length's powers of two and -1 modulo the rest, and so its own inverse.
uint32_t partner_of(uint32_t sample, uint32_t length) {
  const uint32_t odd = length >> std::countr_zero(length);
  if (odd == 1) return length / 4 - 1 - sample;  // there are no twins, and any partner will do
  uint32_t factor = 1;
  while ((factor + 1) % odd != 0) factor += 2 * length / odd;
  return factor * (2 * sample + 1) % (2 * length) / 2;
}

Couples couple_samples(uint32_t length) {
  Couples couples;
  for (uint32_t sample = 0; sample < length / 4; ++sample) {
    const DftStage::Mirrors partner = mirrors_of(partner_of(sample, length), length);
    if (sample <= std::ranges::min(partner))
      couples.push_back({mirrors_of(sample, length), partner});
  }
  return couples;
}

Weights weights_of(uint32_t part, const Couples& couples, const radial_spectrum& spectrum) {
  const auto weight = [&](uint32_t sample) {
    const uint32_t phase = (part / 2 + 1) * (2 * sample + 1) + part % 2 * spectrum.frame / 2;
    return spectrum.cosine[phase % (2 * spectrum.frame)];
  };
  Weights weights((couples.size() + 1) / 2 * 4);
  for (size_t index = 0; const auto& [a, b] : couples) {
    const int times_counted = std::ranges::min(b) == a[0] ? 2 : 1;  // it may be its own partner
    int16_t* entry = &weights[index / 2 * 4 + index % 2];
    entry[0] = static_cast<int16_t>((weight(a[0]) + weight(b[0])) / times_counted);
    entry[2] = static_cast<int16_t>((weight(a[0]) - weight(b[0])) / times_counted);
    ++index;
  }
  return weights;
}

Weights twin_of(Weights weights, int sign) {
  for (size_t at = 0; at < weights.size(); ++at) {
    weights[at] = static_cast<int16_t>(weights[at] * (at % 4 < 2 ? sign : -sign));
  }
  return weights;
}

/// Twins are found by their weights, so no sum depends on partner_of() being a good choice.
DftStage::Folding plan_folding(uint32_t first_part, uint32_t stride, const Couples& couples,
                               const radial_spectrum& spectrum) {
  DftStage::Folding folding;
  auto& [outputs, weights] = folding;
  std::map<Weights, std::pair<size_t, int>> offers;  // a twin's weights -> output and sign
  for (uint32_t part = first_part; part < spare_part(spectrum); part += stride) {
    const Weights wanted = weights_of(part, couples, spectrum);
    const auto offer = offers.find(wanted);
    if (offer != offers.end() && outputs[offer->second.first].twin_sign == 0) {
      outputs[offer->second.first].twin_part = part;
      outputs[offer->second.first].twin_sign = offer->second.second;
      continue;
    }
    for (const int sign : {1, -1}) offers[twin_of(wanted, sign)] = {outputs.size(), sign};
    outputs.push_back({part});
    weights.insert(weights.end(), wanted.begin(), wanted.end());
  }
  while (outputs.size() % DftStage::kRun != 0) outputs.push_back({spare_part(spectrum)});
  weights.resize(outputs.size() * ((couples.size() + 1) / 2 * 4));
  return folding;
}

}  // namespace

std::vector<DftStage> plan_dft(const radial_spectrum& spectrum) {
  std::vector<DftStage> stages;
  for (uint32_t bin_step = 1;; bin_step *= 2) {
    const uint32_t length = spectrum.frame / bin_step;
    const bool last = length <= kLongestLastStage || length % 8 != 0;
    DftStage& stage = stages.emplace_back(DftStage{length, couple_samples(length)});
    for (uint32_t folding = 0; folding < (last ? 4 : 2); ++folding) {
      const uint32_t first_bin = (folding / 2 + 1) * bin_step;
      stage.foldings.push_back(
          plan_folding(2 * (first_bin - 1) + folding % 2, 4 * bin_step, stage.couples, spectrum));
    }
    stage.couples.resize((stage.couples.size() + 1) / 2 * 2);
    if (last) return stages;
  }
}

}  // namespace radial::features
