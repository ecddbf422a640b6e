// Many frames in one vector. Each 32-bit lane belongs to one frame, and holds two 16-bit values of
// it, or one sum.
#if defined(RADIAL_FRAME_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RADIAL_FRAME_LANES_INL
#undef RADIAL_FRAME_LANES_INL
#else
#define RADIAL_FRAME_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "plugins/common/simd_dot-inl.hpp"
#include "plugins/features/signal/kernels.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using simd::HWY_NAMESPACE::add_pair_products;
using simd::HWY_NAMESPACE::fuse_pair_products;

/// Vectors of frames that go through the transform together, to share each load of its basis.
constexpr size_t kGroups = 2;

constexpr hn::CappedTag<int32_t, kFramesInBatch / kGroups> kSums;
constexpr hn::Repartition<uint32_t, decltype(kSums)> kBits;
constexpr hn::Repartition<int16_t, decltype(kSums)> kPairs;
constexpr hn::Repartition<double, decltype(kSums)> kPowers;
constexpr size_t kLanes = hn::MaxLanes(kSums);
using Sums = hn::Vec<decltype(kSums)>;
using Pairs = hn::Vec<decltype(kPairs)>;
using Powers = hn::Vec<decltype(kPowers)>;

HWY_INLINE Pairs load_pairs(const int16_t* rows, size_t row) {
  return hn::Load(kPairs, rows + row * 2 * kLanes);
}

template <class V>
HWY_INLINE void store_pairs(V pairs, int16_t* rows, size_t row) {
  hn::Store(hn::BitCast(kPairs, pairs), kPairs, rows + row * 2 * kLanes);
}

HWY_INLINE Pairs repeat_pair(const int16_t* pair) {
  int32_t both = 0;
  std::memcpy(&both, pair, sizeof both);
  return hn::BitCast(kPairs, hn::Set(kSums, both));
}

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
