// The 3 x 3 filters of reference/rbfnn_inputs.c, on a vector of pixels.
#if defined(RADIAL_RBFNN_WINDOWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RADIAL_RBFNN_WINDOWS_INL
#undef RADIAL_RBFNN_WINDOWS_INL
#else
#define RADIAL_RBFNN_WINDOWS_INL
#endif

#include <hwy/highway.h>

#include "plugins/rbfnn/detect/kernels.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace radial::rbfnn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using D = hn::CappedTag<int16_t, kBlock / 2>;
using V = hn::Vec<D>;
using DU = hn::RebindToUnsigned<D>;
using D32 = hn::Repartition<int32_t, D>;

HWY_INLINE V splat(int value) { return hn::Set(D(), int16_t(value)); }
HWY_INLINE V load(const int16_t* values) { return hn::LoadU(D(), values); }
HWY_INLINE V twice(V v) { return hn::Add(v, v); }

template <int kBits>
HWY_INLINE V shift_unsigned(V v) {
  return hn::BitCast(D(), hn::ShiftRight<kBits>(hn::BitCast(DU(), v)));
}

/// A vector of 3 x 3 windows, numbered row by row.
struct Window {
  WindowRows rows;
  int reach;
  int x;

  HWY_INLINE V operator[](int i) const { return load(rows[i / 3] + x + (i % 3 - 1) * reach); }
};

HWY_INLINE V smooth(const Window& w) {
  const V corners = hn::Add(hn::Add(w[0], w[2]), hn::Add(w[6], w[8]));
  const V sides = hn::Add(hn::Add(w[1], w[3]), hn::Add(w[5], w[7]));
  return shift_unsigned<4>(hn::Add(hn::Add(corners, splat(8)), twice(hn::Add(sides, twice(w[4])))));
}

HWY_INLINE V minimum(const Window& w) {
  const V corners = hn::Min(hn::Min(w[0], w[2]), hn::Min(w[6], w[8]));
  const V sides = hn::Min(hn::Min(w[1], w[3]), hn::Min(w[5], w[7]));
  return hn::Min(hn::Min(corners, sides), w[4]);
}

HWY_INLINE void gradients(const Window& w, V& gx, V& gy) {
  const V falling = hn::Sub(w[8], w[0]);
  const V rising = hn::Sub(w[2], w[6]);
  gx = hn::Add(hn::Add(falling, rising), twice(hn::Sub(w[5], w[3])));
  gy = hn::Add(hn::Sub(falling, rising), twice(hn::Sub(w[7], w[1])));
}

HWY_INLINE V slope(const Window& w) {
  V gx;
  V gy;
  gradients(w, gx, gy);
  const V x = hn::Abs(gx);
  const V y = hn::Abs(gy);
  const V length = hn::Sub(hn::Add(x, y), hn::ShiftRight<1>(hn::Min(x, y)));
  return hn::Min(hn::ShiftRight<2>(length), splat(4095));
}

HWY_INLINE V sobel(const Window& w) {
  V gx;
  V gy;
  gradients(w, gx, gy);
  const V x = hn::Abs(gx);
  const V y = hn::Abs(gy);
  const V excess = hn::Sub(y, hn::MulHigh(x, splat(2 * 13573)));
  const V diagonal = hn::Or(splat(RBFNN_FALLING), shift_unsigned<15>(hn::Xor(gx, gy)));
  const V steep = hn::IfThenElse(hn::Gt(excess, twice(x)), splat(RBFNN_DOWN), diagonal);
  const V direction = hn::IfThenElseZero(hn::Gt(excess, splat(0)), steep);
  return hn::Or(hn::ShiftLeft<2>(hn::Min(hn::Add(x, y), splat(8191))), direction);
}

// With its direction bits cleared, a value exceeds a neighbour's only if its magnitude does; with
// them set, it is below a neighbour's only if its magnitude is.
HWY_INLINE V ridge(const Window& w) {
  const V here = w[4];
  const auto odd = hn::TestBit(here, splat(1));
  const auto diagonal = hn::TestBit(here, splat(2));
  const V earlier =
      hn::IfThenElse(diagonal, hn::IfThenElse(odd, w[2], w[0]), hn::IfThenElse(odd, w[1], w[3]));
  const V later =
      hn::IfThenElse(diagonal, hn::IfThenElse(odd, w[6], w[8]), hn::IfThenElse(odd, w[7], w[5]));
  const V cleared = hn::AndNot(splat(3), here);
  const V bar = hn::IfThenElse(diagonal, hn::Sub(cleared, splat(1)), hn::Or(here, splat(3)));
  return hn::Or3(cleared, hn::IfThenElseZero(hn::Gt(cleared, earlier), splat(RBFNN_ABOVE_EARLIER)),
                 hn::IfThenZeroElse(hn::Gt(later, bar), splat(RBFNN_ABOVE_LATER)));
}

}  // namespace radial::rbfnn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
