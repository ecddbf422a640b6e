#include "plugins/ingest/digitize/converter.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/ingest/digitize/converter_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace radial::ingest::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, kTileRows>;

HWY_INLINE hn::Vec<Doubles> compand(hn::Vec<Doubles> value, hn::Vec<Doubles> knee) {
  const Doubles d;
  const hn::RebindToUnsigned<Doubles> du;
  const auto sum = hn::ShiftRight<32>(hn::BitCast(du, hn::Add(hn::Abs(value), knee)));
  const auto octaves = hn::Sub(sum, hn::ShiftRight<32>(hn::BitCast(du, knee)));
  // Before AVX-512 there is no conversion from 64-bit integers: 2^52 + n holds n in its low bits.
  const auto magic = hn::Set(d, 0x1p52);
  const auto real = hn::Sub(hn::Or(hn::BitCast(d, octaves), magic), magic);
  return hn::IfThenElse(hn::Eq(knee, hn::Zero(d)), value, hn::CopySign(real, value));
}

/// Converts all the whole vectors and returns how many values that was.
size_t convert_vectors(const Converter::Tile& tile, std::span<const double> values,
                       int16_t* codes) {
  const Doubles d;
  const hn::Rebind<int32_t, Doubles> d32;
  const hn::Rebind<int16_t, Doubles> d16;
  const auto middle = hn::Set(d, tile.limit + 0.5);
  const auto top = hn::Set(d, 2 * tile.limit);
  const auto missing = hn::Set(d, tile.limit + RADIAL_ADC_MISSING);
  const auto limit = hn::Set(d32, static_cast<int32_t>(tile.limit));
  const double* offset = tile.offset.data();
  const double* gain = tile.gain.data();
  const double* knee = tile.knee.empty() ? nullptr : tile.knee.data();
  const size_t period = tile.offset.size();
  size_t done = 0;
  for (size_t at = 0; done + hn::Lanes(d) <= values.size(); done += hn::Lanes(d)) {
    const auto value = hn::LoadU(d, &values[done]);
    const auto shaped = knee ? compand(value, hn::LoadU(d, knee + at)) : value;
    const auto centred = hn::Sub(shaped, hn::LoadU(d, offset + at));
    const auto level = hn::Add(hn::Mul(centred, hn::LoadU(d, gain + at)), middle);
    const auto held =
        hn::IfThenElse(hn::Eq(value, value), hn::Min(hn::Max(level, hn::Zero(d)), top), missing);
    hn::StoreU(hn::DemoteTo(d16, hn::Sub(hn::DemoteTo(d32, held), limit)), d16, codes + done);
    at += hn::Lanes(d);
    if (at == period) at = 0;
  }
  return done;
}

}  // namespace radial::ingest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::ingest {

HWY_EXPORT(convert_vectors);

Converter::Converter(const Calibration& calibration)
    : calibration_(calibration), tile_{.limit = static_cast<double>(calibration.limit())} {
  for (size_t at = 0; at < kTileRows * calibration.channels(); ++at) {
    const size_t channel = at % calibration.channels();
    const int8_t knee = calibration.knee[channel];
    tile_.offset.push_back(calibration.offset[channel]);
    tile_.gain.push_back(calibration.gain[channel]);
    tile_.knee.push_back(knee == RADIAL_ADC_LINEAR ? 0 : std::ldexp(1.0, knee));
  }
  if (std::ranges::max(tile_.knee) == 0) tile_.knee.clear();
}

void Converter::convert(std::span<const double> values, int16_t* codes) const {
  const radial_adc adc = calibration_.adc();
  for (size_t at = HWY_DYNAMIC_DISPATCH(convert_vectors)(tile_, values, codes); at < values.size();
       ++at) {
    codes[at] = radial_adc_convert(&adc, at % calibration_.channels(), values[at]);
  }
}

}  // namespace radial::ingest
#endif
