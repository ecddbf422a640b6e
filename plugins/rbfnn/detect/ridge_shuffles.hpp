#pragma once

#include <array>
#include <cstdint>

namespace radial::rbfnn {

/// Byte shuffles for each pattern of ridges among eight pixels.
struct RidgeShuffles {
  std::array<std::array<int16_t, 8>, 256>
      pack{};  ///< Moves the ridges' 16-bit values to the front.
  std::array<std::array<uint8_t, 8>, 256> unpack{};  ///< Moves bytes back; 0x80 gives a zero.

  constexpr RidgeShuffles() {
    for (int bits = 0; bits < 256; ++bits) {
      for (int pixel = 0, rank = 0; pixel < 8; ++pixel) {
        const bool on_ridge = (bits >> pixel & 1) != 0;
        unpack[bits][pixel] = uint8_t(on_ridge ? rank : 0x80);
        if (on_ridge) pack[bits][rank++] = int16_t(2 * pixel | (2 * pixel + 1) << 8);
      }
    }
  }
};

alignas(16) inline constexpr RidgeShuffles kRidgeShuffles;

}  // namespace radial::rbfnn
