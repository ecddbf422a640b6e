#include <cstdlib>
#include <cstring>

#include "plugins/rbfnn/detect/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rbfnn/detect/network_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace radial::rbfnn::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR

const NetworkKernels* network() { return nullptr; }

#else

namespace hn = hwy::HWY_NAMESPACE;
using D8 = hn::CappedTag<uint8_t, kBlock>;
using D = hn::Repartition<int16_t, D8>;
using DU = hn::RebindToUnsigned<D>;
using V8 = hn::Vec<D8>;
using V = hn::Vec<D>;
using VU = hn::Vec<DU>;

HWY_INLINE V word(int value) { return hn::Set(D(), int16_t(value)); }
HWY_INLINE VU unsigned_word(int value) { return hn::Set(DU(), uint16_t(value)); }
HWY_INLINE V8 byte(int value) { return hn::Set(D8(), uint8_t(value)); }

HWY_INLINE V8 low_bytes(V first, V second) {
  return hn::ConcatEven(D8(), hn::BitCast(D8(), second), hn::BitCast(D8(), first));
}

// (ridge >> 3) * contrast >> 8, with the factors shifted so that the high half is the result.
HWY_INLINE V gradient_level(V ridge, int contrast) {
  const V half_magnitude = hn::ShiftLeft<2>(hn::AndNot(word(7), ridge));
  return hn::Min(hn::MulHigh(half_magnitude, word(contrast << 3)), word(RBFNN_MAX_LEVEL));
}

void gradient_inputs(const int16_t* ridge, int width, int contrast,
                     const std::array<int16_t*, 3>& inputs) {
  for (int x = 0; x < width; x += int(hn::Lanes(D()))) {
    const V value = hn::Load(D(), ridge + x);
    hn::Store(gradient_level(value, contrast), D(), inputs[0] + x);
    for (const int flag : {RBFNN_ABOVE_EARLIER, RBFNN_ABOVE_LATER}) {
      hn::Store(hn::IfThenElseZero(hn::TestBit(value, word(flag)), word(255)), D(),
                inputs[flag] + x);
    }
  }
}

void logarithm(int16_t* values, int count) {
  for (int x = 0; x < count; x += int(hn::Lanes(D()))) {
    const V v = hn::Load(D(), values + x);
    const V low = hn::Min(hn::Add(v, v), hn::Add(hn::ShiftRight<1>(v), word(36)));
    const V high =
        hn::Min(hn::Add(hn::ShiftRight<3>(v), word(96)), hn::Add(hn::ShiftRight<5>(v), word(159)));
    hn::Store(hn::Min(hn::Min(low, high), word(255)), D(), values + x);
  }
}

HWY_INLINE VU look_up_16(const uint8_t* table, VU indices) {
  const V8 bytes = hn::TableLookupBytes(hn::LoadDup128(D8(), table), hn::BitCast(D8(), indices));
  return hn::And(hn::BitCast(DU(), bytes), unsigned_word(255));
}

HWY_INLINE VU square_16th(const int16_t* inputs, V centre) {
  const VU difference = hn::BitCast(DU(), hn::Sub(hn::LoadU(D(), inputs), centre));
  return hn::ShiftRight<4>(hn::Mul(difference, difference));
}

/// What a unit adds to the output neuron's count.
HWY_INLINE V contribution(const rbfnn_unit& unit, int frame_bits, VU distance) {
  // A multiply stands in for a shift by lane, which 16-bit lanes lack before AVX-512.
  static constexpr uint8_t kOctaveScale[16] = {128, 64, 32, 16, 8, 4, 2, 1};
  const VU index = hn::Min(hn::ShiftRightSame(distance, unit.width), unsigned_word(128));
  const VU scaled = hn::Mul(look_up_16(rbfnn_octave, hn::And(index, unsigned_word(15))),
                            look_up_16(kOctaveScale, hn::ShiftRight<4>(index)));
  const VU pulses = hn::ShiftRightSame(scaled, 7 + RBFNN_MAX_FRAME_BITS - frame_bits);
  const VU product = hn::MulHigh(pulses, unsigned_word(2 * std::abs(unit.weight)));
  return hn::Mul(hn::BitCast(D(), product), word(unit.weight < 0 ? -1 : 1));
}

// The count is first held to where the strength saturates, so that the product fits 16 bits.
HWY_INLINE V strength_of(V count, int gain, int saturating_count) {
  const V held = hn::Min(hn::Max(count, word(0)), word(saturating_count));
  const VU product = hn::Mul(hn::BitCast(DU(), held), unsigned_word(gain));
  return hn::Min(hn::BitCast(D(), hn::ShiftRight<4>(product)), word(255));
}

void strengths(const rbfnn_model& model, const InputRows& inputs, int count, uint8_t* out) {
  const rbfnn_network& net = model.network;
  const int lanes = int(hn::Lanes(D()));
  const int bias = rbfnn_product((1 << net.frame_bits) - 1, net.bias);
  const int saturating_count = 4096 / model.gain + 1;
  for (int x = 0; x < count; x += 2 * lanes) {
    V first = word(bias);
    V second = first;
    for (int j = 0; j < net.unit_count; ++j) {
      VU first_distance = hn::Zero(DU());
      VU second_distance = first_distance;
      for (int i = 0; i < net.input_count; ++i) {
        const V centre = word(net.units[j].centre[i]);
        first_distance = hn::Add(first_distance, square_16th(inputs[i] + x, centre));
        second_distance = hn::Add(second_distance, square_16th(inputs[i] + x + lanes, centre));
      }
      first = hn::Add(first, contribution(net.units[j], net.frame_bits, first_distance));
      second = hn::Add(second, contribution(net.units[j], net.frame_bits, second_distance));
    }
    hn::StoreU(low_bytes(strength_of(first, model.gain, saturating_count),
                         strength_of(second, model.gain, saturating_count)),
               D8(), out + x);
  }
}

HWY_INLINE void store_bits(hn::Mask<D8> mask, uint64_t* bits, size_t x) {
  hn::StoreMaskBits(D8(), mask, reinterpret_cast<uint8_t*>(bits) + x / 8);
}

void threshold(const uint8_t* strengths, int width, uint8_t least, uint64_t* bits) {
  for (int x = 0; x < width; x += int(hn::Lanes(D8()))) {
    store_bits(hn::Gt(hn::LoadU(D8(), strengths + x), byte(least - 1)), bits, x);
  }
}

void look_up(const GradientTable& table, const int16_t* ridge, int width, uint64_t* weak,
             uint64_t* strong) {
  static constexpr uint8_t kBits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
  const int contrast = table.contrast;
  const int case_count = table.case_count;
  for (int x = 0; x < width; x += int(hn::Lanes(D8()))) {
    const V first = hn::Load(D(), ridge + x);
    const V second = hn::Load(D(), ridge + x + hn::Lanes(D()));
    const V8 flags = hn::And(low_bytes(first, second), byte(RBFNN_ON_RIDGE));
    const V8 level = low_bytes(gradient_level(first, contrast), gradient_level(second, contrast));
    const V8 index = hn::ShiftRight<3>(level);
    const V8 bit = hn::TableLookupBytes(hn::LoadDup128(D8(), kBits), hn::And(level, byte(7)));
    V8 weak_set = hn::Zero(D8());
    V8 strong_set = weak_set;
    for (int c = 0; c < case_count; ++c) {
      const GradientTable::Case& one = table.cases[c];
      const auto applies = hn::Eq(flags, byte(one.flags));
      const auto entry = [&](const GradientTable::Levels& levels) HWY_ATTR {
        return hn::TableLookupBytes(hn::LoadDup128(D8(), levels.data()), index);
      };
      weak_set = hn::IfThenElse(applies, entry(one.weak), weak_set);
      strong_set = hn::IfThenElse(applies, entry(one.strong), strong_set);
    }
    store_bits(hn::TestBit(weak_set, bit), weak, x);
    store_bits(hn::TestBit(strong_set, bit), strong, x);
  }
}

void expand(const uint64_t* bits, int width, bool invert, uint8_t* out) {
  const int lanes = int(hn::Lanes(D8()));
  const auto pixels = [&](int x) HWY_ATTR {
    const auto mask =
        hn::LoadMaskBits(D8(), reinterpret_cast<const uint8_t*>(bits) + size_t(x) / 8);
    return hn::Xor(hn::VecFromMask(D8(), mask), byte(invert ? 255 : 0));
  };
  int x = 0;
  for (; x + lanes <= width; x += lanes) hn::StoreU(pixels(x), D8(), out + x);
  if (x == width) return;
  uint8_t tail[kBlock];
  hn::StoreU(pixels(x), D8(), tail);
  std::memcpy(out + x, tail, width - x);
}

const NetworkKernels* network() {
  static constexpr NetworkKernels kKernels{gradient_inputs, logarithm, strengths,
                                           threshold,       look_up,   expand};
  return &kKernels;
}

#endif
}  // namespace radial::rbfnn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rbfnn {

HWY_EXPORT(network);
const NetworkKernels* network_kernels() { return HWY_DYNAMIC_DISPATCH(network)(); }

}  // namespace radial::rbfnn
#endif
