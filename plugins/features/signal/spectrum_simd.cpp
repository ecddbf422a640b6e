#include <cstring>

#include "plugins/features/signal/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/signal/spectrum_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/features/signal/gauge-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
int32_t frame_level(const radial_spectrum* spectrum, radial_series frame, void* /*workspace*/) {
  return radial_portable_kernels.level(spectrum, frame, nullptr);
}

void add_bands(const radial_spectrum* spectrum, radial_series frame, void* workspace,
               int32_t* totals) {
  int16_t* shaped = static_cast<FrameWorkspace*>(workspace)->shaped.data();
  radial_portable_kernels.add_bands(spectrum, frame, shaped, totals);
}
#else
using Powers = hn::CappedTag<double, FrameWorkspace::kBandPadding>;

int32_t frame_level(const radial_spectrum* /*spectrum*/, radial_series frame, void* /*workspace*/) {
  const radial_gauge gauge = measure(frame, RADIAL_MOMENT_BITS);
  auto sums = hn::Zero(Sums());
  for (size_t at = 0; at < frame.length; at += hn::Lanes(Words())) {
    const auto sample = load_gauged(gauge, frame, at);
    sums = add_pair_products(Sums(), sample, sample, sums);
  }
  // A frame has at most 1024 samples, which span less than 2^11: the sum stays below 2^31.
  return radial_frame_level(static_cast<uint32_t>(total(sums)), &gauge);
}

/// Windows the frame, and folds it about its middle: entry n of `even` and `odd` is sample n + 1
/// plus and minus its mirror image.
HWY_INLINE void fold(const radial_gauge& gauge, radial_series frame, size_t length,
                     FrameWorkspace& work) {
  const Words d;
  int16_t* shaped = work.shaped.data() + kPadding;
  for (size_t at = 0; at < length; at += hn::Lanes(d)) {
    const auto sample = at < frame.length ? load_gauged(gauge, frame, at) : hn::Zero(d);
    const auto hann = hn::LoadU(d, &work.hann[at]);
    hn::StoreU(hn::MulFixedPoint15(hn::Add(sample, sample), hann), d, shaped + at);
  }
  for (size_t at = 0; at < length / 2; at += hn::Lanes(d)) {
    const auto early = hn::LoadU(d, shaped + at + 1);
    const auto late = hn::Reverse(d, hn::LoadU(d, shaped + length - at - hn::Lanes(d)));
    hn::StoreU(hn::Add(early, late), d, &work.even[at]);
    hn::StoreU(hn::Sub(early, late), d, &work.odd[at]);
  }
}

HWY_INLINE hn::Vec<Words> repeat_pair(const int16_t* pair) {
  int32_t both = 0;
  std::memcpy(&both, pair, sizeof both);
  return hn::BitCast(Words(), hn::Set(Sums(), both));
}

HWY_INLINE void transform(size_t bins, FrameWorkspace& work) {
  constexpr size_t kTile = FrameWorkspace::kTileBins;
  const Words d;
  const Sums d32;
  const size_t lanes = hn::Lanes(d32);
  const int16_t* evens = work.even.data();
  const int16_t* odds = work.odd.data();
  for (size_t bin = 0; bin < bins; bin += 2 * lanes) {
    const int16_t* basis = &work.basis[bin / kTile * work.pairs * 4 * kTile + bin % kTile * 2];
    auto real0 = hn::Zero(d32);
    auto real1 = real0;
    auto imaginary0 = real0;
    auto imaginary1 = real0;
    for (size_t at = 0; at < 2 * work.pairs; at += 2, basis += 4 * kTile) {
      const auto even = repeat_pair(evens + at);
      const auto odd = repeat_pair(odds + at);
      real0 = add_pair_products(d32, even, hn::Load(d, basis), real0);
      real1 = add_pair_products(d32, even, hn::Load(d, basis + 2 * lanes), real1);
      imaginary0 = add_pair_products(d32, odd, hn::Load(d, basis + 2 * kTile), imaginary0);
      imaginary1 =
          add_pair_products(d32, odd, hn::Load(d, basis + 2 * (kTile + lanes)), imaginary1);
    }
    hn::StoreU(hn::ShiftRight<RADIAL_BIN_SHIFT>(real0), d32, &work.real[bin]);
    hn::StoreU(hn::ShiftRight<RADIAL_BIN_SHIFT>(real1), d32, &work.real[bin + lanes]);
    hn::StoreU(hn::ShiftRight<RADIAL_BIN_SHIFT>(imaginary0), d32, &work.imaginary[bin]);
    hn::StoreU(hn::ShiftRight<RADIAL_BIN_SHIFT>(imaginary1), d32, &work.imaginary[bin + lanes]);
  }
}

/// The powers and their weighted sums are whole numbers below 2^53, so doubles hold them exactly.
void add_bands(const radial_spectrum* spectrum, radial_series frame, void* workspace,
               int32_t* totals) {
  const Powers d;
  const hn::Rebind<int32_t, Powers> d32;
  FrameWorkspace& work = *static_cast<FrameWorkspace*>(workspace);
  const radial_gauge gauge = measure(frame, spectrum->bits);
  fold(gauge, frame, spectrum->frame, work);
  transform(spectrum->bins, work);
  double* power = work.power.data();
  for (size_t bin = 0; bin < spectrum->bins; bin += hn::Lanes(d)) {
    const auto real = hn::PromoteTo(d, hn::LoadU(d32, &work.real[bin]));
    const auto imaginary = hn::PromoteTo(d, hn::LoadU(d32, &work.imaginary[bin]));
    hn::StoreU(hn::MulAdd(real, real, hn::Mul(imaginary, imaginary)), d, power + bin);
  }
  for (const auto& [first_bin, weights] : work.bands) {
    auto sums = hn::Zero(d);
    for (size_t at = 0; at < weights.size(); at += hn::Lanes(d)) {
      sums = hn::MulAdd(hn::LoadU(d, power + first_bin + at), hn::LoadU(d, &weights[at]), sums);
    }
    const auto sum = static_cast<int64_t>(hn::GetLane(hn::SumOfLanes(d, sums)));
    *totals++ += radial_band_level(spectrum, static_cast<uint64_t>(sum), &gauge);
  }
}
#endif

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::features {

HWY_EXPORT(frame_level);
HWY_EXPORT(add_bands);

const radial_frame_kernels kVectorFrameKernels = {
    [](auto... arguments) { return HWY_DYNAMIC_DISPATCH(frame_level)(arguments...); },
    [](auto... arguments) { HWY_DYNAMIC_DISPATCH(add_bands)
                            (arguments...); }};

}  // namespace radial::features
#endif
