// reference/frames.c on many frames at once.
#include <span>

#include "plugins/features/signal/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/features/signal/frames_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/features/signal/dft-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
bool measure_frames(const radial_spectrum&, FrameTables&, const int16_t* const*, size_t, int32_t*) {
  return false;
}
#else
HWY_INLINE Pairs swap_pairs(Pairs pairs) {
  return hn::BitCast(kPairs, hn::RotateRight<16>(hn::BitCast(kBits, pairs)));
}

/// Eight samples each of frames 0, 4, 8..., one to a 128-bit block.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const int16_t* const* frames, size_t at) {
  if constexpr (hn::MaxLanes(D()) == 8) {
    return hn::LoadU(d, frames[0] + at);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, frames + hn::MaxLanes(D()) / 4, at),
                       load_blocks(half, frames, at));
  }
}

HWY_INLINE void transpose(const int16_t* const* frames, size_t length, int16_t* rows) {
  const hn::Repartition<uint64_t, decltype(kSums)> d64;
  for (size_t at = 0; at < length; at += 8) {
    const auto a = hn::BitCast(kSums, load_blocks(kPairs, frames, at));
    const auto b = hn::BitCast(kSums, load_blocks(kPairs, frames + 1, at));
    const auto c = hn::BitCast(kSums, load_blocks(kPairs, frames + 2, at));
    const auto d = hn::BitCast(kSums, load_blocks(kPairs, frames + 3, at));
    const auto ab_early = hn::BitCast(d64, hn::InterleaveLower(kSums, a, b));
    const auto cd_early = hn::BitCast(d64, hn::InterleaveLower(kSums, c, d));
    const auto ab_late = hn::BitCast(d64, hn::InterleaveUpper(kSums, a, b));
    const auto cd_late = hn::BitCast(d64, hn::InterleaveUpper(kSums, c, d));
    store_pairs(hn::InterleaveLower(d64, ab_early, cd_early), rows, at / 2);
    store_pairs(hn::InterleaveUpper(d64, ab_early, cd_early), rows, at / 2 + 1);
    store_pairs(hn::InterleaveLower(d64, ab_late, cd_late), rows, at / 2 + 2);
    store_pairs(hn::InterleaveUpper(d64, ab_late, cd_late), rows, at / 2 + 3);
  }
}

HWY_INLINE Powers load_as_doubles(const int32_t* half) {
  return hn::PromoteTo(kPowers, hn::Load(hn::Rebind<int32_t, decltype(kPowers)>(), half));
}

/// A double's top 32 bits hold its octave, less 1023, over 20 bits of fraction.
HWY_INLINE Sums top_words(Powers lower, Powers upper) {
  const auto one = hn::Set(kPowers, 1);
  return hn::ConcatOdd(kSums, hn::BitCast(kSums, hn::Max(upper, one)),
                       hn::BitCast(kSums, hn::Max(lower, one)));
}

/// radial_log2()
HWY_INLINE Sums log2_of(Sums top_word) {
  const auto f = hn::And(hn::ShiftRight<4>(top_word), hn::Set(kSums, 0xFFFF));
  const auto arch = hn::ShiftRight<16>(hn::Mul(f, hn::Sub(hn::Set(kSums, 65536), f)));
  const auto slope =
      hn::Sub(hn::Set(kSums, 27715), hn::ShiftRight<16>(hn::Mul(f, hn::Set(kSums, 10433))));
  const auto bow = hn::ShiftRight<16>(hn::Mul(arch, slope));
  const auto straight = hn::Sub(hn::ShiftRight<4>(top_word), hn::Set(kSums, (1023 << 16) - 8));
  return hn::ShiftRight<4>(hn::Add(straight, bow));
}

struct Gauges {
  Pairs low, centre;
  Sums up, down;
};

HWY_INLINE Gauges gauge_frames(const radial_spectrum& spectrum, const int16_t* rows) {
  Pairs low = load_pairs(rows, 0);
  Pairs high = low;
  Sums sum = hn::Zero(kSums);
  for (size_t row = 0; row < spectrum.frame / 2; row += 2) {
    const Pairs early = load_pairs(rows, row);
    const Pairs late = load_pairs(rows, row + 1);
    low = hn::Min(low, hn::Min(early, late));
    high = hn::Max(high, hn::Max(early, late));
    const Sums early_sum = add_pair_products(kSums, early, hn::Set(kPairs, 1), hn::Zero(kSums));
    sum = hn::Add(sum, add_pair_products(kSums, late, hn::Set(kPairs, 1), early_sum));
  }
  low = hn::Min(low, swap_pairs(low));
  high = hn::Max(high, swap_pairs(high));
  const Sums wide_low = hn::ShiftRight<16>(hn::BitCast(kSums, low));
  const Sums span = hn::Sub(hn::ShiftRight<16>(hn::BitCast(kSums, high)), wide_low);
  const auto real_span =
      hn::ConvertTo(hn::RebindToFloat<decltype(kSums)>(), hn::Or(span, hn::Set(kSums, 1)));
  const Sums spare = hn::Sub(hn::Set(kSums, spectrum.bits + 126),
                             hn::ShiftRight<23>(hn::BitCast(kSums, real_span)));
  const Sums up = hn::Max(spare, hn::Zero(kSums));
  const Sums down = hn::Sub(up, spare);

  HWY_ALIGN int32_t above_low[kLanes];
  hn::Store(hn::Sub(sum, hn::Mul(wide_low, hn::Set(kSums, static_cast<int32_t>(spectrum.frame)))),
            kSums, above_low);
  for (size_t lane = 0; lane < kLanes; lane += kLanes / 2) {
    const hn::Rebind<int32_t, decltype(kPowers)> half;
    const auto mean =
        hn::Div(load_as_doubles(above_low + lane), hn::Set(kPowers, spectrum.frame / 256.0));
    hn::Store(hn::DemoteTo(half, mean), half, above_low + lane);
  }
  const Sums centre = hn::ShiftRight<8>(hn::Shr(hn::Shl(hn::Load(kSums, above_low), up), down));
  return {low, hn::BitCast(kPairs, hn::Or(centre, hn::ShiftLeft<16>(centre))), up, down};
}

/// Gauges and windows the samples in place, and returns their energies before the window.
HWY_INLINE Sums shape(const Gauges& gauges, std::span<const int16_t> window, int16_t* rows) {
  // The pair shifts as one word; the mask clears what the upper sample sheds into the lower.
  const auto down = hn::BitCast(kBits, gauges.down);
  const auto mask = hn::Or(hn::Shr(hn::Set(kBits, 0xFFFF), down), hn::Set(kBits, 0xFFFF0000));
  Sums squares = hn::Zero(kSums);
  for (size_t row = 0; row < window.size() / 2; ++row) {
    const auto above_low = hn::BitCast(kBits, hn::Sub(load_pairs(rows, row), gauges.low));
    const auto scaled =
        hn::And(hn::Shr(hn::Shl(above_low, hn::BitCast(kBits, gauges.up)), down), mask);
    const Pairs gauged = hn::Sub(hn::BitCast(kPairs, scaled), gauges.centre);
    squares = add_pair_products(kSums, gauged, gauged, squares);
    store_pairs(hn::MulFixedPoint15(hn::Add(gauged, gauged), repeat_pair(&window[2 * row])), rows,
                row);
  }
  return squares;
}

/// The powers and their weighted sums are whole numbers below 2^53, so doubles hold them exactly.
HWY_INLINE void weigh(const radial_spectrum& spectrum, const int32_t* parts, Sums exponent,
                      int32_t* levels) {
  Powers before[2] = {hn::Zero(kPowers), hn::Zero(kPowers)};
  for (size_t band = 0, bin = 0; band <= spectrum.bands; ++band) {
    Powers rising[2] = {hn::Zero(kPowers), hn::Zero(kPowers)};
    Powers total[2] = {hn::Zero(kPowers), hn::Zero(kPowers)};
    for (; bin < spectrum.bins && spectrum.band[bin] == band;
         ++bin, parts += 2 * kGroups * kLanes) {
      const Powers weight = hn::Set(kPowers, spectrum.weight[bin]);
      for (size_t half = 0; half < 2; ++half) {
        const Powers real = load_as_doubles(parts + half * kLanes / 2);
        const Powers imaginary = load_as_doubles(parts + kGroups * kLanes + half * kLanes / 2);
        const Powers power = hn::MulAdd(real, real, hn::Mul(imaginary, imaginary));
        rising[half] = hn::MulAdd(power, weight, rising[half]);
        total[half] = hn::Add(total[half], power);
      }
    }
    Powers sums[2];
    for (size_t half = 0; half < 2; ++half) {
      const Powers falling =
          hn::MulSub(total[half], hn::Set(kPowers, RADIAL_FULL_WEIGHT), rising[half]);
      sums[half] = hn::Add(before[half], falling);
      before[half] = rising[half];
    }
    if (band > 0) hn::StoreU(top_words(sums[0], sums[1]), kSums, levels + band * kFramesInBatch);
  }
  for (size_t band = 1, bands = spectrum.bands; band <= bands; ++band) {
    int32_t* row = levels + band * kFramesInBatch;
    const Sums level = hn::Add(log2_of(hn::LoadU(kSums, row)), exponent);
    hn::StoreU(hn::ShiftRight<4>(hn::Max(level, hn::Zero(kSums))), kSums, row);
  }
}

/// Readies a group for the transform and writes its energies. Returns its power exponents.
HWY_INLINE Sums prepare(const radial_spectrum& spectrum, FrameTables& tables, size_t group,
                        const int16_t* const* frames, int32_t* energies) {
  int16_t* rows = tables.samples.get() + 2 * kLanes;
  transpose(frames, spectrum.frame, rows);
  const Gauges gauges = gauge_frames(spectrum, rows);
  const Sums exponent = hn::Mul(hn::Sub(gauges.down, gauges.up), hn::Set(kSums, 2 * RADIAL_OCTAVE));
  HWY_ALIGN int32_t squares[kLanes];
  hn::Store(shape(gauges, tables.hann, rows), kSums, squares);
  const Sums energy = top_words(load_as_doubles(squares), load_as_doubles(squares + kLanes / 2));
  hn::StoreU(hn::Add(log2_of(energy), exponent), kSums, energies);
  fold(tables.dft, rows, &tables.folded[group * 2 * kLanes]);
  return exponent;
}

bool measure_frames(const radial_spectrum& spectrum, FrameTables& tables,
                    const int16_t* const* frames, size_t count, int32_t* levels) {
  for (size_t first = 0; first < count; first += kGroups * kLanes) {
    const size_t used = count - first > kLanes ? kGroups : 1;
    Sums exponents[kGroups]{};
    for (size_t group = 0, lane = first; group < used; ++group, lane += kLanes) {
      exponents[group] = prepare(spectrum, tables, group, frames + lane, levels + lane);
    }
    used == 1 ? transform<1>(tables.dft, tables.folded.get(), tables.parts.get())
              : transform<kGroups>(tables.dft, tables.folded.get(), tables.parts.get());
    for (size_t group = 0, lane = first; group < used; ++group, lane += kLanes) {
      weigh(spectrum, &tables.parts[group * kLanes],
            hn::Sub(exponents[group], hn::Set(kSums, spectrum.floor)), levels + lane);
    }
  }
  return true;
}
#endif

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::features {

HWY_EXPORT(measure_frames);

bool measure_frames(const radial_spectrum& spectrum, FrameTables& tables,
                    const int16_t* const* frames, size_t count, int32_t* levels) {
  return HWY_DYNAMIC_DISPATCH(measure_frames)(spectrum, tables, frames, count, levels);
}

}  // namespace radial::features
#endif
