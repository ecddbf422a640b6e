// Decimal digits to the nearest double, for all but the numbers that lie close to a tie.
#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cstdint>

namespace radial::table {

/// digits x 10^exponent, for an exponent within +-200. False if it cannot tell: ask fast_float.
///
/// This is the first step of fast_float's method (Eisel and Lemire), on its table. fast_float takes
/// a second step for half of all the numbers that were printed in full from a double, which no
/// branch predictor can guess. Those lie close to a double and so far from a tie, and need none.
[[gnu::always_inline]] inline bool round_to_double(uint64_t digits, int exponent, double& value) {
  using Powers = fast_float::powers;
  value = 0;
  if (digits == 0) return true;
  const int zeros = std::countl_zero(digits);
  const uint64_t power = Powers::power_of_five_128[2 * (exponent - Powers::smallest_power_of_five)];
  // The true product is less than 2 above this, whose highest bit is bit 62 or 63.
  const uint64_t product = fast_float::full_multiplication(digits << zeros, power).high;
  const int top = static_cast<int>(product >> 63);
  const uint64_t aligned = product >> top;  // 53 bits to keep, and 10 to round by.
  constexpr uint64_t kHalf = 512;
  if (aligned % (2 * kHalf) - (kHalf - 2) <= 2) return false;
  // The mantissa's leading 1, and its carry if it has one, add to the exponent.
  const uint64_t octave = fast_float::detail::power(exponent) + top - zeros + 1022;
  value = std::bit_cast<double>((octave << 52) + (aligned + kHalf) / (2 * kHalf));
  return true;
}

}  // namespace radial::table
