// reference/series.h on vectors. Like any "-inl" header it is compiled once per target.
#if defined(RADIAL_FEATURES_GAUGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RADIAL_FEATURES_GAUGE_INL
#undef RADIAL_FEATURES_GAUGE_INL
#else
#define RADIAL_FEATURES_GAUGE_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "plugins/common/simd_dot-inl.hpp"
#include "plugins/features/signal/kernels.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using simd::HWY_NAMESPACE::add_pair_products;

using Words = hn::CappedTag<int16_t, 32>;
using Sums = hn::Repartition<int32_t, Words>;

/// Products of two gauged samples, or of their rounded squares, add up in 32 bits this far.
constexpr size_t kSummedAtOnce = 128;

HWY_INLINE int32_t total(hn::Vec<Sums> sums) { return hn::GetLane(hn::SumOfLanes(Sums(), sums)); }

HWY_INLINE radial_gauge measure(radial_series series, int32_t bits) {
  constexpr size_t kSamplesAtOnce = 32768;
  const Words d;
  const auto first = hn::Set(d, series.samples[0]);
  const auto ones = hn::Set(d, 1);
  auto low = first;
  auto high = first;
  int64_t sum = 0;
  size_t at = 0;
  while (at < series.length) {
    auto sums = hn::Zero(Sums());
    for (const size_t end = std::min<size_t>(at + kSamplesAtOnce, series.length); at < end;
         at += hn::Lanes(d)) {
      auto samples = hn::LoadU(d, series.samples + at);
      if (end - at < hn::Lanes(d))
        samples = hn::IfThenElse(hn::FirstN(d, end - at), samples, first);
      low = hn::Min(low, samples);
      high = hn::Max(high, samples);
      sums = add_pair_products(Sums(), samples, ones, sums);
    }
    sum += total(sums);
  }
  sum -= static_cast<int64_t>(at - series.length) * series.samples[0];
  return radial_make_gauge(hn::GetLane(hn::MinOfLanes(d, low)),
                           hn::GetLane(hn::MaxOfLanes(d, high)), sum, series.length, bits);
}

/// radial_gauged() of the samples from `at` on, with zeros past the series' end.
HWY_INLINE hn::Vec<Words> load_gauged(const radial_gauge& gauge, radial_series series, size_t at) {
  const Words d;
  const hn::RebindToUnsigned<Words> du;
  const auto above_low = hn::Sub(hn::BitCast(du, hn::LoadU(d, series.samples + at)),
                                 hn::Set(du, static_cast<uint16_t>(gauge.low)));
  const auto scaled = hn::ShiftRightSame(hn::ShiftLeftSame(above_low, gauge.up), gauge.down);
  const auto gauged = hn::Sub(hn::BitCast(d, scaled), hn::Set(d, gauge.centre));
  const size_t left = series.length - at;
  return left < hn::Lanes(d) ? hn::IfThenElseZero(hn::FirstN(d, left), gauged) : gauged;
}

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
