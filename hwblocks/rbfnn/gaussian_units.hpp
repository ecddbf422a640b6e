#pragma once

#include <array>
#include <cstdint>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/rbfnn/formats.hpp"

namespace radial::hw::rbfnn {

/// The hidden layer: one sample a clock, one clock of latency.
///
/// Each unit registers min(sum(floor((x - c)^2 / 16)) >> width, 128), which addresses a ROM of the
/// Gaussian. That takes an 8-bit squarer for each input of each unit.
class GaussianUnits {
 public:
  static constexpr int kRomWords = 128;

  /// round(255 * 2^(-(index % 16) / 16)) >> (index / 16), and 0 at kRomWords.
  static uint8_t rom(int index);

  explicit GaussianUnits(const Shape& shape) : shape_(shape) {}

  bool ready(bool out_ready) const { return !valid_ || out_ready; }
  bool valid() const { return valid_; }

  /// For the latest sample, even once `valid` has fallen. The bias always has Tf - 1.
  Pulses pulses() const;

  void tick(const Parameters& parameters, const Stream<Sample>& in, bool out_ready) {
    if (!ready(out_ready)) return;
    valid_ = in.valid;
    if (in.valid) measure(parameters, in.data);
  }

 private:
  void measure(const Parameters& parameters, const Sample& sample);

  Shape shape_;
  std::array<uint8_t, kMaxUnits> addresses_{};
  bool valid_ = false;
};

}  // namespace radial::hw::rbfnn
