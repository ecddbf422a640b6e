// The arithmetic that the feature units share. Logarithms are base 2 with 12 fractional bits.
#pragma once

#include <bit>
#include <cstdint>

#include "hwblocks/common/gates.hpp"

namespace radial::hw::sensor {

constexpr int32_t kOctave = 1 << 12;

/// f (1 - f) (base + slope f), all Q16: how far a logarithm or a power bows from a straight line.
constexpr uint32_t bow(uint32_t f, uint32_t base_and_slope) {
  return (f * (65536 - f) >> 16) * base_and_slope >> 16;
}

/// Combinational: a leading-one detector, a shifter and a cubic. 0 gives 0.
constexpr int32_t log2_unit(uint64_t word) {
  const int zeros = std::countl_zero(word | 1);
  const auto fraction = static_cast<uint16_t>(word << zeros >> 47);
  const uint32_t corrected = fraction + bow(fraction, 27715 - (10433U * fraction >> 16));
  return (63 - zeros) * kOctave + static_cast<int32_t>((corrected + 8) / 16);
}

/// Combinational: a cubic and a shifter. It rounds down, and saturates at 31 bits.
constexpr int32_t exp2_unit(int32_t exponent) {
  const int32_t whole = exponent >> 12;
  if (whole < 0 || whole > 30) return whole < 0 ? 0 : INT32_MAX;
  const auto fraction = static_cast<uint16_t>(exponent * 16);
  const uint64_t mantissa = 65536U + fraction - bow(fraction, 19936 + (5125U * fraction >> 16));
  return static_cast<int32_t>(mantissa << whole >> 16);
}

constexpr int64_t kLog2Gates = shifter_gates(64, 6) + 3 * multiplier_gates(16, 16);
constexpr int64_t kExp2Gates = shifter_gates(32, 5) + 3 * multiplier_gates(16, 16);

/// A restoring divider: a bit of the quotient each clock. The quotient must fit kBits.
class Divider {
 public:
  static constexpr int kBits = 24;
  static constexpr int64_t kGates = accumulator_gates(kBits) + register_gates(2 * kBits + 5);

  void load(uint64_t dividend, uint32_t divisor) {
    remainder_ = static_cast<uint32_t>(dividend >> kBits);
    shifted_ = static_cast<uint32_t>(dividend) & kMask;
    divisor_ = divisor;
    bits_left_ = kBits;
  }

  void tick() {
    const uint32_t trial = remainder_ << 1 | shifted_ >> (kBits - 1);
    const bool fits = trial >= divisor_;
    remainder_ = fits ? trial - divisor_ : trial;
    shifted_ = (shifted_ << 1 | uint32_t{fits}) & kMask;
    --bits_left_;
  }

  bool busy() const { return bits_left_ > 0; }
  uint32_t quotient() const { return shifted_; }

 private:
  static constexpr uint32_t kMask = (1U << kBits) - 1;

  uint32_t remainder_ = 0;
  uint32_t shifted_ = 0;  ///< the dividend leaves at the top as the quotient enters at the bottom
  uint32_t divisor_ = 1;
  int bits_left_ = 0;
};

}  // namespace radial::hw::sensor
