#include "hwblocks/rbfnn/gaussian_units.hpp"

#include <algorithm>
#include <cmath>

namespace radial::hw::rbfnn {

uint8_t GaussianUnits::rom(int index) {
  static const auto kWords = [] {
    std::array<uint8_t, kRomWords + 1> words{};
    for (int i = 0; i < kRomWords; ++i) {
      words[i] = uint8_t(std::lround(255 * std::exp2(-(i % 16) / 16.0)) >> (i / 16));
    }
    return words;
  }();
  return kWords[index];
}

Pulses GaussianUnits::pulses() const {
  Pulses counts{};
  for (int unit = 0; unit < shape_.units; ++unit) {
    counts[unit] = rom(addresses_[unit]) >> (kMaxFrameBits - shape_.frame_bits);
  }
  counts[shape_.units] = uint8_t(shape_.max_pulses());
  return counts;
}

void GaussianUnits::measure(const Parameters& parameters, const Sample& sample) {
  for (int unit = 0; unit < shape_.units; ++unit) {
    int distance = 0;  // 16 bits
    for (int i = 0; i < shape_.inputs; ++i) {
      const int difference = sample[i] - parameters.centres[unit][i];
      distance += (difference * difference) >> 4;
    }
    addresses_[unit] = uint8_t(std::min(distance >> parameters.widths[unit], kRomWords));
  }
}

}  // namespace radial::hw::rbfnn
