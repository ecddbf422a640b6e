#include <cmath>

#include "plugins/features/scaling.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/scaling_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Doubles are exact here: a product has 48 bits, and a code 12 with at most 40 behind the point.
template <class D>
HWY_INLINE void scale_vector(D d, const int32_t* raw, const double* centres, const double* factors,
                             int16_t* codes) {
  const hn::Rebind<int32_t, D> d32;
  const hn::Rebind<int16_t, D> d16;
  const auto centred = hn::Sub(hn::PromoteTo(d, hn::LoadU(d32, raw)), hn::LoadU(d, centres));
  const auto level =
      hn::MulAdd(centred, hn::LoadU(d, factors), hn::Set(d, RADIAL_FEATURE_LIMIT + 0.5));
  const auto held = hn::Min(hn::Max(level, hn::Zero(d)), hn::Set(d, 2 * RADIAL_FEATURE_LIMIT));
  const auto code = hn::Sub(hn::DemoteTo(d32, held), hn::Set(d32, RADIAL_FEATURE_LIMIT));
  hn::StoreU(hn::DemoteTo(d16, code), d16, codes);
}

void scale_vectors(std::span<const int32_t> raw, const double* centres, const double* factors,
                   int16_t* codes) {
  const hn::ScalableTag<double> d;
  size_t at = 0;
  for (; at + hn::Lanes(d) <= raw.size(); at += hn::Lanes(d)) {
    scale_vector(d, &raw[at], centres + at, factors + at, codes + at);
  }
  for (; at < raw.size(); ++at) {
    scale_vector(hn::CappedTag<double, 1>(), &raw[at], centres + at, factors + at, codes + at);
  }
}

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::features {

HWY_EXPORT(scale_vectors);

VectorScaling::VectorScaling(const Scaling& scaling) {
  for (const auto& [centre, gain, shift] : scaling) {
    centres_.push_back(centre);
    factors_.push_back(std::ldexp(gain, -shift));
  }
}

void VectorScaling::scale_row(std::span<const int32_t> raw, int16_t* codes) const {
  HWY_DYNAMIC_DISPATCH(scale_vectors)(raw, centres_.data(), factors_.data(), codes);
}

}  // namespace radial::features
#endif
