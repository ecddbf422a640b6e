// Reads the short numbers that fill sensor logs, such as -0.11250, eight digits at a time. A
// general parser mispredicts a branch on each sign and each change of length; this has none there.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace radial::table {

/// The bytes that read_short_decimal may look at: a sign, 7 digits, a mark, 8 digits.
inline constexpr ptrdiff_t kShortDecimalReach = 17;

struct Digits {
  uint64_t value;
  int count;
};

/// The digits, up to eight, with which `text` starts.
inline Digits leading_digits(const char* text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;
  uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  bytes ^= '0' * kEachByte;
  const uint64_t above_nine = ((bytes + 0x76 * kEachByte) | bytes) & (0x80 * kEachByte);
  const int count = std::countr_zero(above_nine) / 8;
  // Two shifts, since one of 64 bits is undefined. Then pairs, fours and eights are summed.
  bytes = bytes << (32 - 4 * count) << (32 - 4 * count);
  bytes = (bytes * (10 << 8 | 1)) >> 8 & 0x00FF'00FF'00FF'00FF;
  bytes = (bytes * (100 << 16 | 1)) >> 16 & 0x0000'FFFF'0000'FFFF;
  return {(bytes * (uint64_t{10'000} << 32 | 1)) >> 32, count};
}

/// Returns where it stopped, or null. The caller checks that the number really ends there. The
/// value is correctly rounded: 15 digits and their power of ten are exact, and so one division.
inline const char* read_short_decimal(const char* text, char decimal, double& value) {
  static constexpr int64_t kPowers[] = {1,       10,        100,        1'000,      10'000,
                                        100'000, 1'000'000, 10'000'000, 100'000'000};
  const uint64_t negative = *text == '-' ? 1 : 0;
  text += negative;
  const Digits whole = leading_digits(text);
  if (whole.count == 0 || whole.count == 8) return nullptr;
  text += whole.count;
  auto magnitude = static_cast<double>(static_cast<int64_t>(whole.value));
  if (*text == decimal) {
    const Digits fraction = leading_digits(text + 1);
    const int64_t power = kPowers[fraction.count];
    magnitude = static_cast<double>(static_cast<int64_t>(whole.value * power + fraction.value)) /
                static_cast<double>(power);
    text += 1 + fraction.count;
  }
  value = std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | negative << 63);
  return text;
}

}  // namespace radial::table
