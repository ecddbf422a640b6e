#include "plugins/rbfnn/detect/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rbfnn/detect/filters_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/common/simd_dot-inl.hpp"
#include "plugins/rbfnn/detect/windows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::rbfnn::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR

const FilterKernels* filters() { return nullptr; }

#else

// A column's sum takes all 16 bits, so it is kept less this, for the signed multiply that follows.
constexpr int kColumnOffset = 32768;

HWY_INLINE void blur_down(BlurRows rows, int width, int outer, int inner, int16_t* columns) {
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
    hwy::Prefetch(rows[5] + x);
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

void blur(const BlurRows& rows, int width, const rbfnn_front& front, int16_t* columns,
          int16_t* out) {
  blur_down(rows, width, front.outer_tap, front.inner_tap, columns);
  for (const int x : {-2, -1, width, width + 1}) columns[x] = columns[rbfnn_mirror(x, width)];
  const auto across =
      rbfnn_stages[front.stage].fraction_bits == 0 ? blur_across<16> : blur_across<12>;
  across(columns, width, front.outer_tap, front.inner_tap, out);
}

template <V (*kFilter)(const Window&)>
HWY_INLINE void filter_row(Window window, int width, int16_t* out) {
  for (; window.x < width; window.x += int(hn::Lanes(D()))) {
    hn::Store(kFilter(window), D(), out + window.x);
  }
}

// Down the columns, then across: two of the six loads straddle cache lines, where six of nine
// would.
void smooth_row(const Window& window, int width, int16_t* columns, int16_t* out) {
  const int lanes = int(hn::Lanes(D()));
  const auto [above, here, below] = window.rows;
  const int reach = window.reach;
  for (int x = -HWY_MAX(lanes, RBFNN_MAX_REACH); x < width + reach; x += lanes) {
    hn::Store(hn::Add(hn::Add(load(above + x), load(below + x)), twice(load(here + x))), D(),
              columns + x);
  }
  for (int x = 0; x < width; x += lanes) {
    const V sides = hn::Add(load(columns + x - reach), load(columns + x + reach));
    hn::Store(shift_unsigned<4>(hn::Add(hn::Add(sides, splat(8)), twice(load(columns + x)))), D(),
              out + x);
  }
}

void filter(rbfnn_plane plane, const WindowRows& rows, int width, int16_t* columns, int16_t* out) {
  const Window window{rows, plane.reach, 0};
  switch (plane.filter) {
    case RBFNN_SMOOTH:
      return smooth_row(window, width, columns, out);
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
