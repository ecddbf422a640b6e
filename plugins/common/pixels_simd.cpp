#include "plugins/common/pixels.hpp"

#include "hwblocks/sensor/pixel_formats.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/common/pixels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "plugins/common/simd_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace radial::pixels::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
namespace hn = hwy::HWY_NAMESPACE;
using simd::HWY_NAMESPACE::add_pair_products;

// The luma of each 32-bit lane's first three bytes, in that lane's low byte.
template <class D32>
HWY_INLINE hn::Vec<D32> lane_luma(D32 d32, hn::Vec<D32> pixels, bool red_first) {
  using hw::sensor::kBlueWeight, hw::sensor::kGreenWeight, hw::sensor::kLumaBits,
      hw::sensor::kRedWeight;
  const hn::Repartition<int16_t, D32> d16;
  const auto words = hn::BitCast(hn::Repartition<uint16_t, D32>(), pixels);
  const auto outer = hn::BitCast(d16, simd::HWY_NAMESPACE::even_bytes(words));
  const auto green = hn::BitCast(d16, simd::HWY_NAMESPACE::odd_bytes(words));
  const auto outer_weights = hn::Set(
      d32, int32_t(red_first ? kRedWeight | kBlueWeight << 16 : kBlueWeight | kRedWeight << 16));
  auto sum = add_pair_products(d32, outer, hn::BitCast(d16, outer_weights),
                               hn::Set(d32, 1 << (kLumaBits - 1)));
  sum = add_pair_products(d32, green, hn::BitCast(d16, hn::Set(d32, kGreenWeight)), sum);
  return hn::ShiftRight<kLumaBits>(sum);
}

// Converts whole vectors, and returns the pixels done.
template <int kChannels>
size_t vectors_to_grey(const uint8_t* colour, bool red_first, size_t width, uint8_t* grey) {
  const HWY_CAPPED(int32_t, 16) d32;
  const hn::Repartition<uint8_t, decltype(d32)> d8;
  const hn::Rebind<uint8_t, decltype(d32)> d_out;
  const size_t lanes = hn::Lanes(d32);

  // Packed pixels are spread to four bytes each: 12 bytes to each 16-byte block, then within it.
  alignas(64) static constexpr int32_t kWords[16] = {0, 1, 2, 2, 3, 4,  5,  5,
                                                     6, 7, 8, 8, 9, 10, 11, 11};
  alignas(16) static constexpr uint8_t kBytes[16] = {0, 1, 2, 2, 3, 4,  5,  5,
                                                     6, 7, 8, 8, 9, 10, 11, 11};
  const auto word_order = hn::SetTableIndices(d32, kWords);
  const auto byte_order = hn::LoadDup128(d8, kBytes);

  size_t x = 0;
  for (; x * kChannels + 4 * lanes <= width * kChannels; x += lanes) {
    auto pixels = hn::BitCast(d32, hn::LoadU(d8, colour + x * kChannels));
    if constexpr (kChannels == 3) {
      const auto blocks = hn::BitCast(d8, hn::TableLookupLanes(pixels, word_order));
      pixels = hn::BitCast(d32, hn::TableLookupBytes(blocks, byte_order));
    }
    // Not TruncateTo, which picks the wrong bytes on AVX3_DL in Highway 1.0.3.
    hn::StoreU(hn::DemoteTo(d_out, lane_luma(d32, pixels, red_first)), d_out, grey + x);
  }
  return x;
}
#endif

void convert_row(const uint8_t* colour, ColourOrder order, size_t width, uint8_t* grey) {
  size_t x = 0;
#if HWY_TARGET != HWY_SCALAR
  x = order.channels == 3 ? vectors_to_grey<3>(colour, order.red_first, width, grey)
                          : vectors_to_grey<4>(colour, order.red_first, width, grey);
#endif
  const int red = order.red_first ? 0 : 2;
  for (; x < width; ++x) {
    const uint8_t* pixel = colour + x * size_t(order.channels);
    grey[x] = hw::sensor::luma({pixel[red], pixel[1], pixel[2 - red]});
  }
}

}  // namespace radial::pixels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::pixels {

HWY_EXPORT(convert_row);

void row_to_grey(const uint8_t* colour, ColourOrder order, size_t width, uint8_t* grey) {
  HWY_DYNAMIC_DISPATCH(convert_row)(colour, order, width, grey);
}

}  // namespace radial::pixels
#endif
