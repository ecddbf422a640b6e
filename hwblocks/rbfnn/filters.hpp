// The combinational logic of the input stage. Values have 12 bits unless a filter says otherwise.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace radial::hw::rbfnn {

enum class Filter : uint8_t {
  blur,    ///< 5 x 5, of the image, mirrored at the border.
  smooth,  ///< The mean of 3 x 3, weighted 1 2 1 both ways.
  least,
  slope,  ///< The length of the Sobel gradient, roughly, over 4.
  sobel,  ///< 13 bits of |gx| + |gy| above 2 bits of direction.
  ridge,  ///< That magnitude, above a bit for each neighbour along the gradient that it exceeds.
};

/// Rows, then columns.
template <size_t Side>
using Patch = std::array<std::array<int, Side>, Side>;

/// The taps sum to 256. The result is rounded to `fraction_bits`.
int blur(const Patch<5>& patch, const std::array<int, 5>& taps, int fraction_bits);

/// Any filter but the blur.
int apply(Filter filter, const Patch<3>& patch);

/// About 32 log2(1 + value / 16), in four straight pieces.
uint8_t compress(int value);

}  // namespace radial::hw::rbfnn
