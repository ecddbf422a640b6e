// Exact search: each row's keys are measured, then reduced to an answer.
#include <algorithm>

#include "plugins/rce/bank.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rce/bank_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/rce/keys-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::rce::HWY_NAMESPACE {
namespace {

/// Rows that share each load of the centres: as many as the registers hold sums for.
constexpr size_t kTileRows = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 8 : 4;

/// Three short passes without a branch on the data: the least key, its first slot, any rival.
HWY_INLINE Answer decide(const Layout& bank, const Key* keys) {
  const size_t slots = bank.labels.size();
  const Keys none = hn::Set(kKeys, INT32_MAX);
  Keys least = none;
  for (size_t i = 0; i < slots; i += 2 * kKeyLanes) {
    const Keys pair = hn::Min(hn::Load(kKeys, keys + i), hn::Load(kKeys, keys + i + kKeyLanes));
    least = hn::Min(least, pair);
  }
  least = hn::MinOfLanes(kKeys, least);

  Keys first = none;
  Keys slot = hn::Iota(kKeys, 0);
  for (size_t i = 0; i < slots; i += kKeyLanes) {
    first = hn::Min(first, hn::IfThenElse(hn::Eq(hn::Load(kKeys, keys + i), least), slot, none));
    slot = hn::Add(slot, hn::Set(kKeys, kKeyLanes));
  }
  const auto neuron = static_cast<uint32_t>(hn::GetLane(hn::MinOfLanes(kKeys, first)));
  const auto key = static_cast<uint32_t>(hn::GetLane(least));

  const Keys label = hn::Set(kKeys, bank.labels[neuron]);
  const Keys limit = hn::Set(kKeys, std::min<uint32_t>(key + bank.margin + 1, kSilent));
  Keys rivals = hn::Zero(kKeys);
  for (size_t i = 0; i < slots; i += kKeyLanes) {
    const Keys other = hn::Xor(hn::Load(kKeys, &bank.labels[i]), label);
    rivals = hn::Or(rivals, hn::IfThenElseZero(hn::Lt(hn::Load(kKeys, keys + i), limit), other));
  }
  const bool alone = hn::AllTrue(kKeys, hn::Eq(rivals, hn::Zero(kKeys)));
  const Verdict known = alone ? Verdict::identified : Verdict::uncertain;
  return {neuron, key % kSilent, static_cast<Label>(bank.labels[neuron]),
          key <= static_cast<uint32_t>(bank.reaches[neuron]) ? known : Verdict::unknown};
}

void reserve(const Layout& bank, size_t rows, Bank::Workspace& work) {
  // Widened queries, and behind them the one that is being widened.
  const size_t query_bytes = (rows + 1) * bank.chunks * 8;
  if (work.queries.size() < query_bytes) work.queries.resize(query_bytes);
  if (work.keys.size() < rows * bank.labels.size()) work.keys.resize(rows * bank.labels.size());
}

template <size_t kRows>
void search_tiles(const Layout& bank, const uint8_t*& rows, std::span<Answer>& answers,
                  Bank::Workspace& work) {
  for (; answers.size() >= kRows; answers = answers.subspan(kRows), rows += kRows * bank.bytes) {
    reserve(bank, kRows, work);
    measure_rows<kRows>(bank, rows, work.queries.data(), work.keys.data());
    for (size_t r = 0; r < kRows; ++r)
      answers[r] = decide(bank, &work.keys[r * bank.labels.size()]);
  }
}

}  // namespace

void search_bank(const Layout& bank, const uint8_t* rows, std::span<Answer> answers,
                 Bank::Workspace& work) {
  search_tiles<kTileRows>(bank, rows, answers, work);
  search_tiles<1>(bank, rows, answers, work);
}

void measure_bank(const Layout& bank, const uint8_t* row, Bank::Workspace& work) {
  reserve(bank, 1, work);
  measure_rows<1>(bank, row, work.queries.data(), work.keys.data());
}

}  // namespace radial::rce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rce {

HWY_EXPORT(search_bank);
HWY_EXPORT(measure_bank);

void Bank::search(std::span<const uint8_t> rows, std::span<Answer> answers, Workspace& work) const {
  HWY_DYNAMIC_DISPATCH(search_bank)(layout_, rows.data(), answers, work);
}

std::span<const Key> Bank::measure(std::span<const uint8_t> row, Workspace& work) const {
  HWY_DYNAMIC_DISPATCH(measure_bank)(layout_, row.data(), work);
  return {work.keys.data(), layout_.labels.size()};
}

}  // namespace radial::rce
#endif
