// The keys of rows: their distances to every neuron of a bank, a tile of rows x neurons at a time.
#if defined(RADIAL_RCE_KEYS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RADIAL_RCE_KEYS_INL
#undef RADIAL_RCE_KEYS_INL
#else
#define RADIAL_RCE_KEYS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>

#include "plugins/common/simd_dot-inl.hpp"
#include "plugins/rce/bank.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::rce::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Layout = Bank::Layout;
using KeyTag = hn::CappedTag<Key, kMaxVectorLanes>;
using Keys = hn::Vec<KeyTag>;
constexpr KeyTag kKeys;
constexpr size_t kKeyLanes = hn::MaxLanes(kKeys);

HWY_INLINE void store_keys(const Layout& bank, size_t slot, Keys distances, Key* keys) {
  const auto silent = hn::Gt(distances, hn::Load(kKeys, &bank.reaches[slot]));
  const Keys flag = hn::IfThenElseZero(silent, hn::Set(kKeys, bank.all_contend ? 0 : kSilent));
  hn::Store(hn::Or(distances, flag), kKeys, keys + slot);
}

inline const uint8_t* first_chunk(const Layout& bank, size_t slot) {
  const size_t lane = slot % Bank::kGroup;
  return &bank.centres[((slot - lane) * bank.chunks + lane) * bank.chunk];
}

#if HWY_TARGET == HWY_SCALAR

template <size_t kRows>
void measure_rows(const Layout& bank, const uint8_t* rows, uint8_t* /*queries*/, Key* keys) {
  const uint8_t offset = bank.metric == Metric::l2 ? 128 : 0;
  for (size_t r = 0; r < kRows; ++r, rows += bank.bytes, keys += bank.labels.size()) {
    for (size_t slot = 0; slot < bank.labels.size(); ++slot) {
      const uint8_t* lane = first_chunk(bank, slot);
      uint32_t distance = 0;
      for (size_t i = 0; i < bank.bytes; ++i) {
        const int centre = offset ^ lane[(i - i % bank.chunk) * Bank::kGroup + i % bank.chunk];
        distance += hw::rce::reach(bank.metric, std::abs(rows[i] - centre));
      }
      store_keys(bank, slot, hn::Set(kKeys, static_cast<Key>(distance)), keys);
    }
  }
}

#else

namespace dot = radial::simd::HWY_NAMESPACE;
constexpr hn::Repartition<uint8_t, KeyTag> kBytes;
constexpr hn::Repartition<int16_t, KeyTag> kWords;

template <class Chunk, class Tag>
HWY_INLINE auto broadcast(Tag tag, const uint8_t* bytes) {
  Chunk chunk;
  std::memcpy(&chunk, bytes, sizeof chunk);
  return hn::BitCast(tag, hn::Set(hn::Repartition<Chunk, KeyTag>(), chunk));
}

/// With x a row and c a centre less 128: distance = |x - 128|^2 + norm(c) - 2 x.c
struct Squares {
  static constexpr size_t kVectors = 2;
  static constexpr size_t kQueryChunk = dot::kHasQuadProducts ? 4 : 8;

  /// Without a four-byte product, each chunk is widened to its even bytes and then its odd ones.
  static int32_t prepare(const Layout& bank, const uint8_t* row, uint8_t* query) {
    const size_t bytes = bank.bytes;
    const size_t chunks = bank.chunks;
    uint8_t* narrow = dot::kHasQuadProducts ? query : query + chunks * kQueryChunk;
    std::memcpy(narrow, row, bytes);
    for (size_t i = 0; i < chunks && !dot::kHasQuadProducts; ++i) {
      uint32_t quad;
      std::memcpy(&quad, narrow + 4 * i, 4);
      const uint32_t even = quad & 0x00FF00FF;
      const uint32_t odd = quad >> 8 & 0x00FF00FF;
      std::memcpy(query + 8 * i, &even, 4);
      std::memcpy(query + 8 * i + 4, &odd, 4);
    }
    int32_t norm = 0;
    for (size_t i = 0; i < bytes; ++i) {
      const auto centred = static_cast<int16_t>(row[i] - 128);
      norm += centred * centred;
    }
    return norm;
  }

  static HWY_INLINE Keys add(Keys sum, const uint8_t* query, Keys centres) {
    if constexpr (dot::kHasQuadProducts) {
      return dot::add_quad_products(kKeys, broadcast<int32_t>(kBytes, query), centres, sum);
    } else {
      const auto words = hn::BitCast(kWords, centres);
      const auto even = broadcast<int32_t>(kWords, query);
      const auto odd = broadcast<int32_t>(kWords, query + 4);
      sum = dot::add_pair_products(kKeys, even, dot::even_bytes(words), sum);
      return dot::add_pair_products(kKeys, odd, dot::odd_bytes(words), sum);
    }
  }

  static HWY_INLINE Keys distances(const Keys* sums, size_t half, Keys norms) {
    return hn::Sub(norms, hn::Add(sums[half], sums[half]));
  }
};

/// Sums of absolute differences fill 64-bit lanes, so two vectors make one of keys.
struct Gaps {
  static constexpr size_t kVectors = 4;
  static constexpr size_t kQueryChunk = 8;

  static int32_t prepare(const Layout& bank, const uint8_t* row, uint8_t* query) {
    std::memset(query + (bank.chunks - 1) * kQueryChunk, 0, kQueryChunk);
    std::memcpy(query, row, bank.bytes);
    return 0;
  }

  static HWY_INLINE Keys add(Keys sum, const uint8_t* query, Keys centres) {
    const auto gaps = dot::sums_of_8_differences(hn::Repartition<uint64_t, KeyTag>(),
                                                 broadcast<uint64_t>(kBytes, query),
                                                 hn::BitCast(kBytes, centres));
    return hn::Add(sum, hn::BitCast(kKeys, gaps));
  }

  static HWY_INLINE Keys distances(const Keys* sums, size_t half, Keys /*norms*/) {
    return hn::ConcatEven(kKeys, sums[2 * half + 1], sums[2 * half]);
  }
};

template <class Sum, size_t kRows>
void measure_tile(const Layout& bank, const uint8_t* rows, uint8_t* queries, Key* keys) {
  const size_t slots = bank.labels.size();
  const size_t query_bytes = bank.chunks * Sum::kQueryChunk;
  std::array<int32_t, kRows> row_norms;
  for (size_t r = 0; r < kRows; ++r) {
    row_norms[r] = Sum::prepare(bank, rows + r * bank.bytes, queries + r * query_bytes);
  }
  for (size_t slot = 0; slot < slots; slot += 2 * kKeyLanes) {
    Keys sums[kRows][Sum::kVectors];  // on NEON, {} would leave them unset
#pragma GCC unroll 16
    for (size_t i = 0; i < kRows * Sum::kVectors; ++i) {
      sums[i / Sum::kVectors][i % Sum::kVectors] = hn::Zero(kKeys);
    }
    const auto* centres = reinterpret_cast<const Key*>(first_chunk(bank, slot));
    for (const uint8_t* query = queries; query < queries + query_bytes; query += Sum::kQueryChunk) {
#pragma GCC unroll 8
      for (size_t r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
        for (size_t v = 0; v < Sum::kVectors; ++v) {
          const Keys chunk = hn::Load(kKeys, centres + v * kKeyLanes);
          sums[r][v] = Sum::add(sums[r][v], query + r * query_bytes, chunk);
        }
      }
      centres += Bank::kGroup * Sum::kVectors / 2;
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < 2 * kRows; ++i) {
      const size_t r = i / 2;
      const size_t first = slot + i % 2 * kKeyLanes;
      const Keys norms = hn::Add(hn::Load(kKeys, &bank.norms[first]), hn::Set(kKeys, row_norms[r]));
      store_keys(bank, first, Sum::distances(sums[r], i % 2, norms), keys + r * slots);
    }
  }
}

template <size_t kRows>
void measure_rows(const Layout& bank, const uint8_t* rows, uint8_t* queries, Key* keys) {
  if (bank.metric == Metric::l2) return measure_tile<Squares, kRows>(bank, rows, queries, keys);
  constexpr size_t kHalf = (kRows + 1) / 2;
  for (size_t r = 0; r < kRows; r += kHalf) {
    measure_tile<Gaps, kHalf>(bank, rows + r * bank.bytes, queries, keys + r * bank.labels.size());
  }
}

#endif

}  // namespace radial::rce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
