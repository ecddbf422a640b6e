#include "plugins/rbfnn/detect/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rbfnn/detect/filters_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/common/simd_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::rbfnn::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR

const FilterKernels* filters() { return nullptr; }

#else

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

// A column's sum takes all 16 bits, so it is kept less this, for the signed multiply that follows.
constexpr int kColumnOffset = 32768;

HWY_INLINE void blur_down(std::array<const uint8_t*, 5> rows, int width, int outer, int inner,
                          int16_t* columns) {
  const int lanes = int(hn::Lanes(D()));
  const int middle = 256 - 2 * (outer + inner);
  if (width < lanes) {
    for (int x = 0; x < width; ++x) {
      columns[x] = int16_t(outer * (rows[0][x] + rows[4][x]) + inner * (rows[1][x] + rows[3][x]) +
                           middle * rows[2][x] - kColumnOffset);
    }
    return;
  }
  for (int next = 0; next < width; next += lanes) {
    const int x = HWY_MIN(next, width - lanes);
    const auto row = [&](int i) HWY_ATTR {
      return hn::PromoteTo(D(), hn::LoadU(hn::Rebind<uint8_t, D>(), rows[i] + x));
    };
    const V sides = hn::Add(hn::Mul(splat(outer), hn::Add(row(0), row(4))),
                            hn::Mul(splat(inner), hn::Add(row(1), row(3))));
    const V sum = hn::Add(sides, hn::Mul(splat(middle), row(2)));
    hn::StoreU(hn::Xor(sum, splat(-kColumnOffset)), D(), columns + x);
  }
}

// Even and odd pixels are summed apart, in 32 bits, from pairs of columns.
template <int kShift>
void blur_across(const int16_t* columns, int width, int outer, int inner, int16_t* out) {
  using simd::HWY_NAMESPACE::add_pair_products;
  const int middle = 256 - 2 * (outer + inner);
  const auto taps = [](int first, int second)
                        HWY_ATTR { return hn::BitCast(D(), hn::Set(D32(), first | second << 16)); };
  const auto start = hn::Set(D32(), kColumnOffset * 256 + (1 << (kShift - 1)));
  for (int x = 0; x < width; x += int(hn::Lanes(D()))) {
    const V left = load(columns + x - 2);
    const V here = load(columns + x);
    const V right = load(columns + x + 2);
    auto even = add_pair_products(D32(), left, taps(outer, inner), start);
    even = add_pair_products(D32(), here, taps(middle, inner), even);
    even = add_pair_products(D32(), right, taps(outer, 0), even);
    auto odd = add_pair_products(D32(), left, taps(0, outer), start);
    odd = add_pair_products(D32(), here, taps(inner, middle), odd);
    odd = add_pair_products(D32(), right, taps(inner, outer), odd);
    hn::Store(hn::OddEven(hn::BitCast(D(), hn::ShiftLeft<16 - kShift>(odd)),
                          hn::BitCast(D(), hn::ShiftRight<kShift>(even))),
              D(), out + x);
  }
}

void blur(const std::array<const uint8_t*, 5>& rows, int width, const rbfnn_front& front,
          int16_t* columns, int16_t* out) {
  blur_down(rows, width, front.outer_tap, front.inner_tap, columns);
  for (const int x : {-2, -1, width, width + 1}) columns[x] = columns[rbfnn_mirror(x, width)];
  const auto across =
      rbfnn_stages[front.stage].fraction_bits == 0 ? blur_across<16> : blur_across<12>;
  across(columns, width, front.outer_tap, front.inner_tap, out);
}

/// A vector of 3 x 3 windows, numbered row by row.
struct Window {
  std::array<const int16_t*, 3> rows;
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

template <V (*kFilter)(const Window&)>
HWY_INLINE void filter_row(Window window, int width, int16_t* out) {
  for (; window.x < width; window.x += int(hn::Lanes(D()))) {
    hn::Store(kFilter(window), D(), out + window.x);
  }
}

void filter(rbfnn_plane plane, const int16_t* above, const int16_t* here, const int16_t* below,
            int width, int16_t* out) {
  const Window window{{above, here, below}, plane.reach, 0};
  switch (plane.filter) {
    case RBFNN_SMOOTH:
      return filter_row<smooth>(window, width, out);
    case RBFNN_LEAST:
      return filter_row<minimum>(window, width, out);
    case RBFNN_SLOPE:
      return filter_row<slope>(window, width, out);
    case RBFNN_SOBEL:
      return filter_row<sobel>(window, width, out);
    default:
      return filter_row<ridge>(window, width, out);
  }
}

const FilterKernels* filters() {
  static constexpr FilterKernels kKernels{blur, filter};
  return &kKernels;
}

#endif
}  // namespace radial::rbfnn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rbfnn {

HWY_EXPORT(filters);
const FilterKernels* filter_kernels() { return HWY_DYNAMIC_DISPATCH(filters)(); }

}  // namespace radial::rbfnn
#endif
