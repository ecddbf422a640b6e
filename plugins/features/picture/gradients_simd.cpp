#include "plugins/features/picture/gradients.hpp"

#include <algorithm>

#include "hwblocks/sensor/pixel_formats.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/picture/gradients_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// `count` is at least one vector; the last one overlaps its neighbour.
template <class D>
HWY_INLINE void pack_vectors(D d, const uint8_t* row, ptrdiff_t stride, size_t count,
                             uint16_t* packed) {
  const hn::Rebind<uint8_t, D> d8;
  const hn::RebindToUnsigned<D> d16;
  for (size_t start = 0; start < count; start += hn::Lanes(d)) {
    const size_t x = std::min(start, count - hn::Lanes(d));
    const uint8_t* centre = row + x;
    const auto gx = hn::Sub(hn::PromoteTo(d, hn::LoadU(d8, centre + 1)),
                            hn::PromoteTo(d, hn::LoadU(d8, centre - 1)));
    const auto gy = hn::Sub(hn::PromoteTo(d, hn::LoadU(d8, centre + stride)),
                            hn::PromoteTo(d, hn::LoadU(d8, centre - stride)));
    const auto slope = hn::Add(hn::Abs(gx), hn::Abs(gy));

    auto steepness = hn::Zero(d);  // a true mask is -1
    for (const auto [rise, run] : hw::sensor::kDirectionBorders) {
      const auto steeper =
          hn::Gt(hn::Mul(hn::Abs(gy), hn::Set(d, run)), hn::Mul(hn::Abs(gx), hn::Set(d, rise)));
      steepness = hn::Sub(steepness, hn::VecFromMask(d, steeper));
    }
    const auto mirrored = hn::And(hn::Neg(steepness), hn::Set(d, hw::sensor::kDirections - 1));
    const auto direction =
        hn::IfThenElse(hn::Lt(hn::Xor(gx, gy), hn::Zero(d)), mirrored, steepness);

    auto bin = hn::Zero(d);
    for (uint32_t octave = 1; octave < hw::sensor::kSlopeBins; ++octave) {
      bin = hn::Sub(bin, hn::VecFromMask(d, hn::Gt(slope, hn::Set(d, int16_t((2 << octave) - 1)))));
    }
    const auto fields = hn::Or(hn::ShiftLeft<PackedGradient::kDirectionShift>(direction),
                               hn::ShiftLeft<PackedGradient::kSlopeBinShift>(bin));
    hn::StoreU(hn::BitCast(d16, hn::Or(slope, fields)), d16, packed + x);
  }
}

void pack_row(const uint8_t* row, ptrdiff_t stride, size_t count, uint16_t* packed) {
  const HWY_CAPPED(int16_t, 16) wide;
  const HWY_CAPPED(int16_t, 4) narrow;
  const HWY_CAPPED(int16_t, 1) single;
  if (count >= hn::Lanes(wide)) return pack_vectors(wide, row, stride, count, packed);
  if (count >= hn::Lanes(narrow)) return pack_vectors(narrow, row, stride, count, packed);
  pack_vectors(single, row, stride, count, packed);
}

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::features {

HWY_EXPORT(pack_row);

void pack_gradients(const uint8_t* row, ptrdiff_t stride, size_t count, uint16_t* packed) {
  HWY_DYNAMIC_DISPATCH(pack_row)(row, stride, count, packed);
}

}  // namespace radial::features
#endif
