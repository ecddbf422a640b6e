// With so few bins, a compare and an add for each beats a scatter of one pixel at a time.
#include <algorithm>
#include <numeric>

#include "plugins/features/picture/tile_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/picture/tile_sums_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hw::sensor::kDirections;
using hw::sensor::kGreyBins;
using hw::sensor::kSlopeBins;

// A narrow sum in each lane of each bin, emptied into the totals before it can overflow.
template <class D, size_t kBins>
struct LaneSums {
  hn::Vec<D> bins[kBins];

  HWY_INLINE LaneSums() {
    for (auto& bin : bins) bin = hn::Zero(D());
  }

  template <class Mask>
  HWY_INLINE void count(size_t bin, Mask mask) {
    bins[bin] = hn::Sub(bins[bin], hn::VecFromMask(D(), mask));  // a true lane is -1
  }

  HWY_INLINE void empty_into(std::array<uint64_t, kBins>& totals) {
    HWY_UNROLL(16)
    for (size_t bin = 0; bin < kBins; ++bin) {
      hn::TFromD<D> lanes[hn::MaxLanes(D())];
      hn::StoreU(bins[bin], D(), lanes);
      totals[bin] += std::accumulate(std::begin(lanes), std::end(lanes), 0U);
      bins[bin] = hn::Zero(D());
    }
  }
};

// Walks a rectangle at least one vector wide. A row's last vector overlaps its neighbour, and
// fresh() leaves out the lanes that were seen before.
template <class D>
class VectorWalk {
 public:
  VectorWalk(const Image& grey, const Rect& area)
      : row_(grey.row(area.y) + area.x),
        stride_(grey.stride),
        width_(size_t(area.width)),
        rows_left_(area.height) {}

  bool done() const { return rows_left_ == 0; }
  const uint8_t* pixels() const { return row_ + start(); }
  HWY_INLINE auto fresh() const { return hn::Not(hn::FirstN(D(), x_ - start())); }

  void advance() {
    if ((x_ += hn::Lanes(D())) < width_) return;
    x_ = 0;
    if (--rows_left_ > 0) row_ += stride_;
  }

 private:
  size_t start() const { return std::min(x_, width_ - hn::Lanes(D())); }

  const uint8_t* row_;
  ptrdiff_t stride_;
  size_t width_;
  int rows_left_;
  size_t x_ = 0;
};

template <class D>
HWY_NOINLINE void count_grey_vectors(D d, const Image& grey, const Rect& area, GreyCounts& counts) {
  LaneSums<D, kGreyBins> sums;
  for (VectorWalk<D> walk(grey, area); !walk.done(); sums.empty_into(counts)) {
    for (int room = UINT8_MAX; room > 0 && !walk.done(); --room, walk.advance()) {
      const auto bins = hn::IfThenElse(walk.fresh(), hn::ShiftRight<4>(hn::LoadU(d, walk.pixels())),
                                       hn::Set(d, kGreyBins));
      HWY_UNROLL(16)
      for (uint8_t bin = 0; bin < kGreyBins; ++bin) sums.count(bin, hn::Eq(bins, hn::Set(d, bin)));
    }
  }
}

template <class D>
HWY_INLINE hn::Vec<D> direction_of(D d, hn::Vec<D> gx, hn::Vec<D> gy) {
  auto steepness = hn::Zero(d);
  for (const auto [rise, run] : hw::sensor::kDirectionBorders) {
    const auto steeper =
        hn::Gt(hn::Mul(hn::Abs(gy), hn::Set(d, run)), hn::Mul(hn::Abs(gx), hn::Set(d, rise)));
    steepness = hn::Sub(steepness, hn::VecFromMask(d, steeper));
  }
  const auto mirrored = hn::And(hn::Neg(steepness), hn::Set(d, kDirections - 1));
  return hn::IfThenElse(hn::Lt(hn::Xor(gx, gy), hn::Zero(d)), mirrored, steepness);
}

template <class D>
HWY_INLINE hn::Vec<D> difference_at(D d, const uint8_t* centre, ptrdiff_t step) {
  const hn::Rebind<uint8_t, D> d8;
  return hn::Sub(hn::PromoteTo(d, hn::LoadU(d8, centre + step)),
                 hn::PromoteTo(d, hn::LoadU(d8, centre - step)));
}

// `reaching` counts the slopes that reach each bin, whether or not they go on past it.
template <class D>
HWY_NOINLINE void sum_gradient_vectors(D d, const Image& grey, const Rect& area,
                                       DirectionSums& directions, SlopeCounts& reaching) {
  constexpr int kSteepest = 2 * UINT8_MAX;
  LaneSums<D, kDirections> by_direction;
  LaneSums<D, kSlopeBins> by_slope;
  for (VectorWalk<D> walk(grey, area); !walk.done();) {
    for (int room = INT16_MAX / kSteepest; room > 0 && !walk.done(); --room, walk.advance()) {
      const auto gx = difference_at(d, walk.pixels(), 1);
      const auto gy = difference_at(d, walk.pixels(), grey.stride);
      const auto slope = hn::IfThenElseZero(walk.fresh(), hn::Add(hn::Abs(gx), hn::Abs(gy)));
      const auto direction = direction_of(d, gx, gy);
      HWY_UNROLL(8)
      for (uint8_t bin = 0; bin < kDirections; ++bin) {
        by_direction.bins[bin] = hn::Add(
            by_direction.bins[bin], hn::IfThenElseZero(hn::Eq(direction, hn::Set(d, bin)), slope));
      }
      HWY_UNROLL(8)
      for (uint8_t bin = 1; bin < kSlopeBins; ++bin)
        by_slope.count(bin, hn::Gt(slope, hn::Set(d, int16_t((2 << bin) - 1))));
    }
    by_direction.empty_into(directions);
    by_slope.empty_into(reaching);
  }
}

void grey_kernel(const Image& grey, const Rect& area, GreyCounts& counts) {
  if (area.width >= 32) return count_grey_vectors(hn::CappedTag<uint8_t, 32>(), grey, area, counts);
  if (area.width >= 8) return count_grey_vectors(hn::CappedTag<uint8_t, 8>(), grey, area, counts);
  count_grey_vectors(hn::CappedTag<uint8_t, 1>(), grey, area, counts);
}

void gradient_kernel(const Image& grey, const Rect& area, DirectionSums& directions,
                     SlopeCounts& reaching) {
  if (area.width >= 16)
    return sum_gradient_vectors(hn::CappedTag<int16_t, 16>(), grey, area, directions, reaching);
  if (area.width >= 4)
    return sum_gradient_vectors(hn::CappedTag<int16_t, 4>(), grey, area, directions, reaching);
  sum_gradient_vectors(hn::CappedTag<int16_t, 1>(), grey, area, directions, reaching);
}

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::features {

HWY_EXPORT(grey_kernel);
HWY_EXPORT(gradient_kernel);

void count_greys(const Image& grey, const Rect& area, GreyCounts& counts) {
  HWY_DYNAMIC_DISPATCH(grey_kernel)(grey, area, counts);
}

void sum_gradients(const Image& grey, const Rect& area, DirectionSums& directions,
                   SlopeCounts& slopes) {
  if (area.width <= 0 || area.height <= 0) return;
  SlopeCounts reaching{uint64_t(area.width) * uint64_t(area.height)};
  HWY_DYNAMIC_DISPATCH(gradient_kernel)(grey, area, directions, reaching);
  for (size_t bin = 0; bin < slopes.size(); ++bin)
    slopes[bin] += reaching[bin] - (bin + 1 < slopes.size() ? reaching[bin + 1] : 0);
}

}  // namespace radial::features
#endif
