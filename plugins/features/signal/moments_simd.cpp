#include <algorithm>

#include "plugins/features/signal/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/signal/moments_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/common/simd_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
void sum_moments(const radial_statistics& statistics, radial_series series, size_t pitch,
                 std::vector<int16_t>& /*scratch*/, radial_moments* moments) {
  for (uint32_t channel = 0; channel < statistics.channels; ++channel, series.samples += pitch) {
    radial_sum_moments(series, pitch, radial_partners(&statistics, channel), moments + channel);
  }
}
#else
namespace hn = hwy::HWY_NAMESPACE;
using simd::HWY_NAMESPACE::add_pair_products;

using Words = hn::CappedTag<int16_t, 32>;
using Sums = hn::Repartition<int32_t, Words>;

/// Products of two gauged samples, or of their rounded squares, add up in 32 bits this far.
constexpr size_t kSummedAtOnce = 128;

HWY_INLINE int32_t total(hn::Vec<Sums> sums) { return hn::GetLane(hn::SumOfLanes(Sums(), sums)); }

HWY_INLINE radial_gauge measure(radial_series series) {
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
                           hn::GetLane(hn::MaxOfLanes(d, high)), sum, series.length,
                           RADIAL_MOMENT_BITS);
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

HWY_INLINE void add_powers(const int16_t* gauged, size_t count, radial_moments& moments) {
  const Words d;
  auto squares = hn::Zero(Sums());
  auto cubes = squares;
  auto fourths = squares;
  size_t crossings = 0;
  for (size_t at = 0; at < count; at += hn::Lanes(d)) {
    const auto sample = hn::LoadU(d, gauged + at);
    const auto rounded = hn::MulFixedPoint15(hn::ShiftLeft<3>(sample), hn::ShiftLeft<2>(sample));
    squares = add_pair_products(Sums(), sample, sample, squares);
    cubes = add_pair_products(Sums(), sample, rounded, cubes);
    fourths = add_pair_products(Sums(), rounded, rounded, fourths);
    const auto signs = hn::Xor(sample, hn::LoadU(d, gauged + at + 1));
    crossings += hn::CountTrue(d, hn::Lt(signs, hn::Zero(d)));
  }
  moments.squares += total(squares);
  moments.cubes += total(cubes);
  moments.fourths += total(fourths);
  moments.crossings += static_cast<int64_t>(crossings);
}

HWY_INLINE int32_t dot(const int16_t* left, const int16_t* right, size_t count) {
  const Words d;
  auto sums = hn::Zero(Sums());
  for (size_t at = 0; at < count; at += hn::Lanes(d)) {
    sums = add_pair_products(Sums(), hn::LoadU(d, left + at), hn::LoadU(d, right + at), sums);
  }
  return total(sums);
}

void sum_moments(const radial_statistics& statistics, radial_series series, size_t pitch,
                 std::vector<int16_t>& scratch, radial_moments* moments) {
  const Words d;
  const size_t length = series.length;
  const size_t padded = hwy::RoundUpTo(length, hn::Lanes(d));
  const size_t row = padded + hn::Lanes(d);
  scratch.resize(row * statistics.channels);
  for (uint32_t channel = 0; channel < statistics.channels; ++channel, series.samples += pitch) {
    const radial_gauge gauge = measure(series);
    int16_t* gauged = &scratch[channel * row];
    for (size_t at = 0; at < length; at += hn::Lanes(d)) {
      hn::StoreU(load_gauged(gauge, series, at), d, gauged + at);
    }
    gauged[padded] = 0;
    moments[channel] = {.gauge = gauge};
  }
  for (uint32_t channel = 0; channel < statistics.channels; ++channel) {
    const int16_t* gauged = &scratch[channel * row];
    const uint32_t partners = radial_partners(&statistics, channel);
    for (size_t at = 0; at < length; at += kSummedAtOnce) {
      const size_t count = std::min(kSummedAtOnce, length - at);
      add_powers(gauged + at, count, moments[channel]);
      for (uint32_t partner = 0; partner < partners; ++partner) {
        const int16_t* other = gauged - (partners - partner) * row;
        moments[channel].products[partner] += dot(gauged + at, other + at, count);
      }
    }
    moments[channel].crossings -= gauged[length - 1] < 0;  // the step to the padding is none
  }
}
#endif

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::features {

HWY_EXPORT(sum_moments);

void sum_moments(const radial_statistics& statistics, radial_series first, size_t pitch,
                 std::vector<int16_t>& scratch, radial_moments* moments) {
  HWY_DYNAMIC_DISPATCH(sum_moments)(statistics, first, pitch, scratch, moments);
}

}  // namespace radial::features
#endif
