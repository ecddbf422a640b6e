// Scales raw features to 12-bit codes, one a clock, in two pipeline stages: subtract and multiply,
// then round (half up) and saturate.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "hwblocks/common/gates.hpp"
#include "hwblocks/common/stream.hpp"

namespace radial::hw::sensor {

class ScalingUnit {
 public:
  struct Constants {
    int32_t centre;
    int16_t gain;
    int shift;  ///< at least 1
  };

  static constexpr int64_t kGates = adder_gates(33) + multiplier_gates(33, 16) +
                                    register_gates(49 + 6 + 12) + shifter_gates(49, 6) +
                                    2 * accumulator_gates(16);

  explicit ScalingUnit(std::vector<Constants> memory) : memory_(std::move(memory)) {}

  void tick(const Stream<int32_t>& raw) {
    const int64_t rounded = (product_.data + (int64_t{1} << (shift_ - 1))) >> shift_;
    out_ = {product_.valid, static_cast<int16_t>(std::clamp<int64_t>(rounded, -2047, 2047))};
    const Constants& constants = memory_[address_];
    product_ = {raw.valid, (int64_t{raw.data} - constants.centre) * constants.gain};
    shift_ = constants.shift;
    if (raw.valid && ++address_ == memory_.size()) address_ = 0;
  }

  const Stream<int16_t>& out() const { return out_; }
  int64_t memory_bytes() const { return 7 * static_cast<int64_t>(memory_.size()); }

 private:
  std::vector<Constants> memory_;
  size_t address_ = 0;
  Stream<int64_t> product_;
  int shift_ = 1;
  Stream<int16_t> out_;
};

}  // namespace radial::hw::sensor
