#include <cstring>

#include "plugins/rce/projector.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rce/projector_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/common/simd_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::rce::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

void encode_row(const Projector::Layout& layout, const int16_t* row, int16_t* /*codes*/,
                uint8_t* bytes) {
  const radial_rce_encoder encoder = layout.encoder.view();
  radial_rce_encode(&encoder, row, bytes);
}

#else

namespace hn = hwy::HWY_NAMESPACE;
namespace dot = radial::simd::HWY_NAMESPACE;

/// Writes whole vectors: up to kMaxVectorLanes - 1 bytes past the row's end.
HWY_INLINE void project(const Projector::Layout& layout, const int16_t* codes, uint8_t* bytes) {
  constexpr hn::CappedTag<int32_t, kMaxVectorLanes> d32;
  constexpr hn::Repartition<int16_t, decltype(d32)> d16;
  constexpr hn::Rebind<uint8_t, decltype(d32)> d8;
  for (size_t output = 0; output < layout.encoder.bytes; output += hn::Lanes(d32)) {
    const size_t lane = output % kMaxVectorLanes;
    const int16_t* weights = &layout.weights[2 * ((output - lane) * layout.pairs + lane)];
    auto sums = hn::Load(d32, &layout.biases[output]);
#pragma GCC unroll 4
    for (size_t pair = 0; pair < layout.pairs; ++pair, weights += 2 * kMaxVectorLanes) {
      int32_t both;
      std::memcpy(&both, codes + 2 * pair, sizeof both);
      sums = dot::add_pair_products(d32, hn::BitCast(d16, hn::Set(d32, both)),
                                    hn::Load(d16, weights), sums);
    }
    const auto scaled = hn::Shr(sums, hn::Load(d32, &layout.shifts[output]));
    const auto clamped = hn::Clamp(scaled, hn::Zero(d32), hn::Set(d32, UINT8_MAX));
    hn::StoreU(hn::DemoteTo(d8, clamped), d8, bytes + output);
  }
}

void encode_row(const Projector::Layout& layout, const int16_t* HWY_RESTRICT row,
                int16_t* HWY_RESTRICT codes, uint8_t* HWY_RESTRICT bytes) {
  const size_t features = layout.encoder.features;
  for (size_t i = 0; i < features; ++i) codes[i] = row[i] == INT16_MIN ? int16_t{0} : row[i];
  if (layout.encoder.projects()) return project(layout, codes, bytes);
  const int spare_bits = 16 - layout.encoder.code_bits;
  for (size_t i = 0; i < features; ++i) {
    bytes[i] = static_cast<uint16_t>(codes[i] << spare_bits) >> 8 ^ 128;
  }
}

#endif

}  // namespace radial::rce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rce {

HWY_EXPORT(encode_row);

Projector::Projector(const Encoder& encoder) : layout_{encoder, (encoder.features + 1) / 2} {
  if (!encoder.projects()) return;
  const size_t outputs = round_up(encoder.bytes, kMaxVectorLanes);
  layout_.weights.resize(outputs * layout_.pairs * 2);
  layout_.biases.resize(outputs);
  layout_.shifts.resize(outputs);
  for (size_t output = 0; output < encoder.bytes; ++output) {
    layout_.biases[output] = encoder.biases[output];
    layout_.shifts[output] = encoder.shifts[output];
    const size_t lane = output % kMaxVectorLanes;
    for (size_t f = 0; f < encoder.features; ++f) {
      const size_t pair = (output - lane) * layout_.pairs + f / 2 * kMaxVectorLanes + lane;
      layout_.weights[2 * pair + f % 2] = encoder.weights[output * encoder.features + f];
    }
  }
}

std::span<const uint8_t> Projector::encode(std::span<const int16_t> rows, Workspace& work) const {
  const Encoder& encoder = layout_.encoder;
  const size_t count = rows.size() / encoder.features;
  work.codes.resize(2 * layout_.pairs);
  work.bytes.resize(count * encoder.bytes + kMaxVectorLanes);
  for (size_t r = 0; r < count; ++r) {
    HWY_DYNAMIC_DISPATCH(encode_row)
    (layout_, &rows[r * encoder.features], work.codes.data(), &work.bytes[r * encoder.bytes]);
  }
  return {work.bytes.data(), count * encoder.bytes};
}

std::vector<uint8_t> encode(const Encoder& encoder, std::span<const int16_t> rows) {
  Projector::Workspace work;
  work.bytes.resize(Projector(encoder).encode(rows, work).size());
  return std::move(work.bytes);
}

}  // namespace radial::rce
#endif
