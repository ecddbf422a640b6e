// Integer multiply-adds that Highway 1.0.3 lacks. Each is exact on every target but the one-lane
// HWY_SCALAR, which has none of them: call the portable reference there.
//
// Include after <hwy/highway.h>; like any "-inl" header it is compiled once per target.
#if defined(RADIAL_SIMD_DOT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RADIAL_SIMD_DOT_INL
#undef RADIAL_SIMD_DOT_INL
#else
#define RADIAL_SIMD_DOT_INL
#endif

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace radial::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Whether add_quad_products() is one instruction. Elsewhere it widens both operands first, which a
/// kernel that uses them many times does better to do once, with even_bytes() and odd_bytes().
constexpr bool kHasQuadProducts = HWY_TARGET == HWY_AVX3_DL;

/// Bytes 0, 2, 4... of `words`, extended by the sign or zeros as its 16-bit lane type says.
template <class V16>
HWY_INLINE V16 even_bytes(V16 words) {
  return hn::ShiftRight<8>(hn::ShiftLeft<8>(words));
}

template <class V16>
HWY_INLINE V16 odd_bytes(V16 words) {
  return hn::ShiftRight<8>(words);
}

/// sum[i] + a[2i] b[2i] + a[2i+1] b[2i+1], for int16 `a` and `b` (pmaddwd). The sum wraps.
template <class D32, class V16>
HWY_INLINE hn::Vec<D32> add_pair_products(D32 d32, V16 a, V16 b, hn::Vec<D32> sum) {
  auto upper = hn::Zero(d32);
  const auto lower = hn::ReorderWidenMulAccumulate(d32, a, b, hn::Zero(d32), upper);
  return hn::Add(sum, hn::RearrangeToOddPlusEven(lower, upper));
}

/// The same in one instruction where there is one (VNNI's vpdpwssd). That takes longer to finish,
/// so it pays only in a loop with eight sums or more.
template <class D32, class V16>
HWY_INLINE hn::Vec<D32> fuse_pair_products([[maybe_unused]] D32 d32, V16 a, V16 b,
                                           hn::Vec<D32> sum) {
#if HWY_TARGET == HWY_AVX3_DL
  asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
  return sum;
#else
  return add_pair_products(d32, a, b, sum);
#endif
}

/// sum[i] + a[4i] b[4i] + ... + a[4i+3] b[4i+3], for uint8 `a` and int8 `b` (VNNI's vpdpbusd).
template <class D32, class VU8, class VI8>
HWY_INLINE hn::Vec<D32> add_quad_products([[maybe_unused]] D32 d32, VU8 a, VI8 b,
                                          hn::Vec<D32> sum) {
#if HWY_TARGET == HWY_AVX3_DL
  // Highway checks the CPU for AVX-512 VNNI but compiles for AVX-VNNI, which hides the intrinsic.
  asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
  return sum;
#else
  const hn::Repartition<int16_t, D32> di16;
  const auto a16 = hn::BitCast(hn::Repartition<uint16_t, D32>(), a);
  const auto b16 = hn::BitCast(di16, b);
  sum = add_pair_products(d32, hn::BitCast(di16, even_bytes(a16)), even_bytes(b16), sum);
  return add_pair_products(d32, hn::BitCast(di16, odd_bytes(a16)), odd_bytes(b16), sum);
#endif
}

/// |a[8i] - b[8i]| + ... + |a[8i+7] - b[8i+7]| in 64-bit lanes, for uint8 `a` and `b` (psadbw).
template <class D64, class VU8>
HWY_INLINE hn::Vec<D64> sums_of_8_differences(D64 /*d64*/, VU8 a, VU8 b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
  if constexpr (sizeof(a.raw) == 16) return {_mm_sad_epu8(a.raw, b.raw)};
#if HWY_TARGET <= HWY_AVX2
  if constexpr (sizeof(a.raw) == 32) return {_mm256_sad_epu8(a.raw, b.raw)};
#endif
#if HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(a.raw) == 64) return {_mm512_sad_epu8(a.raw, b.raw)};
#endif
#else
  return hn::SumsOf8(hn::Sub(hn::Max(a, b), hn::Min(a, b)));
#endif
}

}  // namespace radial::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
