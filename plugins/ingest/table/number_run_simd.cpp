// The delimiters are found first, 64 bytes at a time. So no cell waits to learn where it starts,
// and the processor works on several numbers at once. What programs print, such as -0.11250 or
// NumPy's 1.764052345967664026e+00, is read with no branch on its sign or its length, where a
// general parser mispredicts. Any other spelling is left to fast_float.
#include <algorithm>
#include <cmath>
#include <utility>

#include "plugins/ingest/table/number_run.hpp"
#include "plugins/ingest/table/rounding.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/ingest/table/number_run_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/common/simd_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::table::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE uint64_t bits_of(D d, hn::Mask<D> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

/// A bit for each of the 64 bytes at `block` that ends a cell; `end` is the last of those.
HWY_INLINE uint64_t find_cell_ends(const char* block, const char* end, char delimiter) {
  const hn::CappedTag<uint8_t, kNumberRunReach> d;
  const auto wanted = hn::Set(d, static_cast<uint8_t>(delimiter));
  uint64_t ends = 0;
  for (size_t at = 0; at < kNumberRunReach; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const uint8_t*>(block) + at);
    ends |= bits_of(d, hn::Eq(bytes, wanted)) << at;
  }
  return ends | uint64_t{end - block < kNumberRunReach} << ((end - block) % kNumberRunReach);
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE bool read_usual(const char*, const char*, char, double&) { return false; }
#else
constexpr int kVectorBytes = 16;
constexpr uint64_t kEightDigits = 100'000'000;

/// Of 16 digits, the first the highest: pairs, fours and eights are summed.
HWY_INLINE uint64_t value_of_digits(hn::Vec128<int8_t> digits) {
  const hn::Full128<int16_t> d16;
  const hn::Full128<int32_t> d32;
  const auto join = [&](hn::Vec128<int16_t> halves, int32_t weight) HWY_ATTR {
    const auto weights = hn::BitCast(d16, hn::Set(d32, 1 << 16 | weight));
    return simd::HWY_NAMESPACE::add_pair_products(d32, halves, weights, hn::Zero(d32));
  };
  const auto words = hn::BitCast(d16, digits);
  const auto pairs = hn::Add(hn::Mul(hn::And(words, hn::Set(d16, 0xFF)), hn::Set(d16, 10)),
                             hn::ShiftRight<8>(words));
  const auto fours = hn::DemoteTo(hn::Full64<int16_t>(), join(pairs, 100));
  const auto eights = join(hn::Combine(d16, fours, fours), 10'000);
  const uint64_t both = hn::GetLane(hn::BitCast(hn::Full128<uint64_t>(), eights));
  return (both & UINT32_MAX) * kEightDigits + (both >> 32);
}

/// Reads up to 16 bytes of digits with at most one decimal mark. `mark` is the place just after
/// that, or 0.
HWY_INLINE bool read_digits(const char* text, int length, char decimal, uint64_t& value,
                            int& mark) {
  const hn::Full128<int8_t> d;
  const hn::Full128<uint8_t> du;
  const auto bytes = hn::LoadU(du, reinterpret_cast<const uint8_t*>(text));
  const auto digits = hn::Sub(bytes, hn::Set(du, '0'));
  const uint64_t used = (uint64_t{1} << length) - 1;
  const uint64_t others = bits_of(du, hn::Gt(digits, hn::Set(du, 9))) & used;
  mark = std::countr_zero(2 * others) % 64;
  if (others == used || (others & (others - 1)) != 0 || (mark > 0 && text[mark - 1] != decimal))
    return false;
  // Closes up over the mark and aligns to the right. A place below zero gives a zero.
  const auto places = hn::Add(hn::Iota(d, -kVectorBytes), hn::Set(d, static_cast<int8_t>(length)));
  const auto before_mark =
      hn::VecFromMask(d, hn::Lt(places, hn::Set(d, static_cast<int8_t>(mark))));
  value = value_of_digits(
      hn::TableLookupBytesOr0(hn::BitCast(d, digits), hn::Add(places, before_mark)));
  return true;
}

/// Reads an exponent such as e-05.
HWY_INLINE bool read_exponent(const char* text, int& exponent) {
  const int sign = ',' - text[1];  // The comma lies between plus and minus.
  const auto tens = static_cast<uint8_t>(text[2] - '0');
  const auto ones = static_cast<uint8_t>(text[3] - '0');
  exponent = sign * (10 * tens + ones);
  return sign * sign == 1 && tens <= 9 && ones <= 9;
}

/// Reads a number without a sign, correctly rounded. False for what it does not know.
HWY_INLINE bool read_usual(const char* text, const char* stop, char decimal, double& value) {
  static constexpr double kPowers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  constexpr int kExponentBytes = 4;
  constexpr int kTailBytes = 8;
  auto length = static_cast<int>(stop - text);
  int exponent = 0;
  if (const int at = std::max(length - kExponentBytes, 0); (text[at] | ' ') == 'e') {
    if (!read_exponent(text + at, exponent)) return false;
    length = at;
  }
  uint64_t digits = 0;
  int mark = 0;
  const auto places = [&] { return mark > 0 ? length - mark : 0; };
  if (length <= kVectorBytes) {
    if (!read_digits(text, length, decimal, digits, mark)) return false;
    if (text + length == stop) {  // 15 digits and their power of ten are exact: this rounds once.
      value = static_cast<double>(static_cast<int64_t>(digits)) / kPowers[places()];
      return true;
    }
  } else {
    const char* tail = text + length - kTailBytes;
    if (tail - text > kVectorBytes || !fast_float::is_made_of_eight_digits_fast(tail) ||
        !read_digits(text, length - kTailBytes, decimal, digits, mark) ||
        digits >= UINT64_MAX / kEightDigits) {
      return false;
    }
    digits = digits * kEightDigits + fast_float::parse_eight_digits_unrolled(tail);
  }
  return round_to_double(digits, exponent - places(), value);
}
#endif

HWY_NOINLINE bool read_any(const char* text, const char* stop, char decimal, double& value) {
  const auto [rest, error] = fast_float::from_chars_advanced(
      text, stop, value, fast_float::parse_options(fast_float::general, decimal));
  return error == std::errc() && rest == stop && std::isfinite(value);
}

HWY_INLINE bool read_number(const char* text, const char* stop, char decimal, double& value) {
  const uint64_t negative = *text == '-' ? 1 : 0;
  double magnitude = 0;
  if (HWY_UNLIKELY(!read_usual(text + negative, stop, decimal, magnitude)))
    return read_any(text, stop, decimal, value);
  value = std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | negative << 63);
  return true;
}

NumberRun read_run(std::string_view text, char delimiter, char decimal, std::span<double> values) {
  const char* const end = text.data() + text.size();
  const char* block = text.data();
  const char* cell = block;
  uint64_t ends = find_cell_ends(block, end, delimiter);
  const auto next_end = [&]() HWY_ATTR {
    while (ends == 0) ends = find_cell_ends(block += kNumberRunReach, end, delimiter);
    return block + std::countr_zero(std::exchange(ends, ends & (ends - 1)));
  };
  size_t count = 0;
  while (count < values.size() && cell <= end) {
    const char* start = cell;
    const char* stop = next_end();
    for (; HWY_UNLIKELY(*start == ' ') && start != end; ++start) {
      if (start == stop) stop = next_end();  // Blanks are the delimiter.
    }
    if (!read_number(start, stop, decimal, values[count])) break;
    ++count;
    cell = stop + 1;
  }
  return {count, cell};
}

}  // namespace radial::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::table {

HWY_EXPORT(read_run);

NumberRun read_number_run(std::string_view text, char delimiter, char decimal,
                          std::span<double> values) {
  return HWY_DYNAMIC_DISPATCH(read_run)(text, delimiter, decimal, values);
}

}  // namespace radial::table
#endif
