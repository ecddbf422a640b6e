// Carries out the stages of dft_plan.hpp on groups of frames.
#if defined(RADIAL_DFT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RADIAL_DFT_INL
#undef RADIAL_DFT_INL
#else
#define RADIAL_DFT_INL
#endif

#include <span>

#include "plugins/features/signal/frame_lanes-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace radial::features::HWY_NAMESPACE {

/// The codes that a pair of couples folds to: both terms, for every group.
constexpr size_t kFoldedPair = 2 * kGroups * 2 * kLanes;

/// Two samples of each frame as a pair, wherever they lie in `rows`. It reads a code to either
/// side.
HWY_INLINE Pairs pick_samples(const int16_t* rows, size_t lower, size_t upper) {
  const auto place = [&](size_t sample) { return rows + sample / 2 * 2 * kLanes + sample % 2; };
  return hn::OddEven(hn::LoadU(kPairs, place(upper) - 1), hn::LoadU(kPairs, place(lower)));
}

HWY_INLINE void fold_mirrors(const int16_t* rows, const DftStage::Mirrors& lower,
                             const DftStage::Mirrors& upper, Pairs* foldings) {
  const Pairs first = pick_samples(rows, lower[0], upper[0]);
  const Pairs second = pick_samples(rows, lower[1], upper[1]);
  const Pairs third = pick_samples(rows, lower[2], upper[2]);
  const Pairs fourth = pick_samples(rows, lower[3], upper[3]);
  foldings[0] = hn::Sub(hn::Add(first, fourth), hn::Add(second, third));
  foldings[1] = hn::Add(hn::Sub(first, fourth), hn::Sub(second, third));
  foldings[2] = hn::Add(hn::Add(first, fourth), hn::Add(second, third));
  foldings[3] = hn::Sub(hn::Sub(first, fourth), hn::Sub(second, third));
}

/// Writes a group's rows of [folding][pair of couples][a + b, or a - b][group]. The window leaves
/// mirrored samples half their weight, so these sums fit 16 bits with a sign.
template <size_t kFoldings>
HWY_INLINE void fold_stage(const DftStage& stage, const int16_t* rows, int16_t* folded) {
  const DftStage::Couple* couple = stage.couples.data();
  for (size_t pair = 0, pairs = stage.pairs(); pair < pairs; ++pair, couple += 2) {
    Pairs a[DftStage::kFoldings];
    Pairs b[DftStage::kFoldings];
    fold_mirrors(rows, couple[0].a, couple[1].a, a);
    fold_mirrors(rows, couple[0].b, couple[1].b, b);
    for (size_t folding = 0; folding < kFoldings; ++folding) {
      const size_t row = (folding * pairs + pair) * 2 * kGroups;
      store_pairs(hn::Add(a[folding], b[folding]), folded, row);
      store_pairs(hn::Sub(a[folding], b[folding]), folded, row + kGroups);
    }
  }
}

/// Folds one group's windowed `rows` for each stage in turn, and spoils them.
HWY_INLINE void fold(std::span<const DftStage> stages, int16_t* rows, int16_t* folded) {
  for (const DftStage& stage : stages.first(stages.size() - 1)) {
    fold_stage<2>(stage, rows, folded);
    folded += 2 * stage.pairs() * kFoldedPair;
    for (size_t row = 0, half = stage.length / 4; row < half; ++row) {
      store_pairs(hn::Add(load_pairs(rows, row), load_pairs(rows, half + row)), rows, row);
    }
  }
  fold_stage<DftStage::kFoldings>(stages.back(), rows, folded);
}

/// Sums the two terms of a few outputs: terms[output][term][group].
template <size_t kUsed, size_t kOutputs>
HWY_INLINE void sum_terms(const int16_t* folded, const int16_t* weights, size_t pairs,
                          Sums* terms) {
  for (size_t at = 0; at < kOutputs * 2 * kUsed; ++at) terms[at] = hn::Zero(kSums);
  for (size_t pair = 0; pair < pairs; ++pair) {
    Pairs samples[2 * kUsed];
    for (size_t at = 0; at < 2 * kUsed; ++at) {
      samples[at] = load_pairs(folded, (2 * pair + at / kUsed) * kGroups + at % kUsed);
#if HWY_TARGET == HWY_AVX3_DL
      asm("" : "+v"(samples[at].raw));  // or GCC loads it again for each use
#endif
    }
    for (size_t at = 0; at < kOutputs * 2 * kUsed; ++at) {
      const int16_t* weight = weights + (at / (2 * kUsed) * pairs + pair) * 4 + at / kUsed % 2 * 2;
      terms[at] =
          fuse_pair_products(kSums, samples[at % (2 * kUsed)], repeat_pair(weight), terms[at]);
    }
  }
}

HWY_INLINE void store_part(Sums twice, int32_t* parts, size_t part) {
  hn::Store(hn::ShiftRight<RADIAL_BIN_SHIFT + 1>(twice), kSums, parts + part * kGroups * kLanes);
}

template <size_t kUsed>
HWY_INLINE void sum_folding(const DftStage::Folding& folding, const int16_t* folded, size_t pairs,
                            int32_t* parts) {
  constexpr bool kHas32Registers = kLanes == 16 || HWY_ARCH_ARM_A64;
  constexpr size_t kOutputs = DftStage::kRun / (kHas32Registers ? 1 : kUsed);
  const std::span outputs = folding.outputs;
  const int16_t* weights = folding.weights.data();
  for (size_t first = 0; first < outputs.size(); first += kOutputs) {
    Sums terms[kOutputs * 2 * kUsed];
    sum_terms<kUsed, kOutputs>(folded, weights + first * pairs * 4, pairs, terms);
    for (size_t at = 0; at < kOutputs; ++at) {
      const DftStage::Output output = outputs[first + at];
      for (size_t group = 0; group < kUsed; ++group) {
        const Sums common = terms[2 * at * kUsed + group];
        const Sums opposed = terms[(2 * at + 1) * kUsed + group];
        int32_t* own = parts + group * kLanes;
        store_part(hn::Add(common, opposed), own, output.part);
        if (output.twin_sign > 0) store_part(hn::Sub(common, opposed), own, output.twin_part);
        if (output.twin_sign < 0) store_part(hn::Sub(opposed, common), own, output.twin_part);
      }
    }
  }
}

/// Fills parts[part][group] for the first `kUsed` groups.
template <size_t kUsed>
HWY_INLINE void transform(std::span<const DftStage> stages, const int16_t* folded, int32_t* parts) {
  for (const DftStage& stage : stages) {
    for (const DftStage::Folding& folding : stage.foldings) {
      sum_folding<kUsed>(folding, folded, stage.pairs(), parts);
      folded += stage.pairs() * kFoldedPair;
    }
  }
}

}  // namespace radial::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
