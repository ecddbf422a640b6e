#include <bit>
#include <cstring>
#include <span>

#include "plugins/rbfnn/detect/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rbfnn/detect/ridges_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/rbfnn/detect/ridge_shuffles.hpp"
#include "plugins/rbfnn/detect/windows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::rbfnn::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR

const RidgeKernels* ridges() { return nullptr; }

#else

constexpr int kOctets = int(hn::MaxLanes(D())) / 8;  // in a vector

void find(const int16_t* ridge, int width, Ridges& ridges) {
  const int vectors = (width + 8 * kOctets - 1) / (8 * kOctets);
  ridges.bits.resize(size_t(vectors) * kOctets);
  ridges.before.resize(ridges.bits.size());
  ridges.vectors.resize(vectors);
  uint8_t* bits = ridges.bits.data();
  int* before = ridges.before.data();
  int* const listed = ridges.vectors.data();
  int count = 0;
  int vector_count = 0;
  for (int x = 0; x < width; x += 8 * kOctets, bits += kOctets) {
    const V value = hn::Load(D(), ridge + x);
    const auto on_ridge = hn::Eq(hn::And(value, splat(RBFNN_ON_RIDGE)), splat(RBFNN_ON_RIDGE));
    const auto scored = hn::And(on_ridge, hn::Gt(value, splat(RBFNN_FAINTEST_RIDGE - 1)));
    uint64_t mask = 0;
    hn::StoreMaskBits(D(), scored, reinterpret_cast<uint8_t*>(&mask));
    if (width - x < 8 * kOctets) mask &= (uint64_t{1} << (width - x)) - 1;
    std::memcpy(bits, &mask, kOctets);
    listed[vector_count] = x;
    vector_count += int{mask != 0};
    for (int octet = 0; octet < kOctets; ++octet) {
      *before++ = count;
      count += std::popcount(mask >> 8 * octet & 255);
    }
  }
  ridges.count = count;
  ridges.vector_count = vector_count;
}

// Highway's Compress is one instruction with VBMI2, and very slow without.
template <class Part>
HWY_INLINE void store_packed(Part d, hn::Vec<Part> values, const uint8_t* bits, const int* before,
                             int16_t* packed) {
  if constexpr (HWY_TARGET == HWY_AVX3_DL) {
    hn::StoreU(hn::Compress(values, hn::LoadMaskBits(d, bits)), d, packed + *before);
  } else if constexpr (hn::MaxLanes(Part()) == 8) {
    const auto order = hn::LoadU(d, kRidgeShuffles.pack[*bits].data());
    hn::StoreU(hn::TableLookupBytes(values, order), d, packed + *before);
  } else {
    const hn::Half<Part> half;
    constexpr size_t kUpper = hn::MaxLanes(half) / 8;
    store_packed(half, hn::LowerHalf(half, values), bits, before, packed);
    store_packed(half, hn::UpperHalf(half, values), bits + kUpper, before + kUpper, packed);
  }
}

template <V (*kFilter)(const Window&)>
HWY_INLINE void pack_filtered(Window window, const Ridges& ridges, int16_t* packed) {
  const uint8_t* const bits = ridges.bits.data();
  const int* const before = ridges.before.data();
  for (const int x : std::span(ridges.vectors).first(ridges.vector_count)) {
    window.x = x;
    store_packed(D(), kFilter(window), bits + (x >> 3), before + (x >> 3), packed);
  }
}

HWY_INLINE V centre(const Window& w) { return w[4]; }

void pack(const int16_t* row, const Ridges& ridges, int16_t* packed) {
  pack_filtered<centre>({{row, row, row}, 0, 0}, ridges, packed);
}

void filter_and_pack(rbfnn_plane plane, const WindowRows& rows, const Ridges& ridges,
                     int16_t* packed) {
  const Window window{rows, plane.reach, 0};
  switch (plane.filter) {
    case RBFNN_SMOOTH:
      return pack_filtered<smooth>(window, ridges, packed);
    case RBFNN_LEAST:
      return pack_filtered<minimum>(window, ridges, packed);
    default:
      return pack_filtered<slope>(window, ridges, packed);
  }
}

void unpack(const uint8_t* packed, const Ridges& ridges, uint8_t* row) {
  const hn::FixedTag<uint8_t, 8> d;
  const int* before = ridges.before.data();
  for (const uint8_t bits : ridges.bits) {
    const auto order = hn::LoadU(d, kRidgeShuffles.unpack[bits].data());
    hn::StoreU(hn::TableLookupBytesOr0(hn::LoadU(d, packed + *before++), order), d, row);
    row += 8;
  }
}

const RidgeKernels* ridges() {
  static constexpr RidgeKernels kKernels{find, pack, filter_and_pack, unpack};
  return &kKernels;
}

#endif
}  // namespace radial::rbfnn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rbfnn {

HWY_EXPORT(ridges);
const RidgeKernels* ridge_kernels() { return HWY_DYNAMIC_DISPATCH(ridges)(); }

}  // namespace radial::rbfnn
#endif
