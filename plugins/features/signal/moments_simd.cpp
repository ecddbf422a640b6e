#include "plugins/features/signal/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/signal/moments_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/features/signal/gauge-inl.hpp"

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
    const radial_gauge gauge = measure(series, RADIAL_MOMENT_BITS);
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
