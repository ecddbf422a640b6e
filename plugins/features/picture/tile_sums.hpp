// Sums over a rectangle of an 8-bit grey picture. Each call adds to what it is given.
#pragma once

#include <array>
#include <cstdint>
#include <radial/image.hpp>

#include "hwblocks/sensor/pixel_formats.hpp"

namespace radial::features {

using GreyCounts = std::array<uint64_t, hw::sensor::kGreyBins>;
using SlopeCounts = std::array<uint64_t, hw::sensor::kSlopeBins>;
using DirectionSums = std::array<uint64_t, hw::sensor::kDirections>;

void count_greys(const Image& grey, const Rect& area, GreyCounts& counts);

/// By central differences: each pixel of `area` has neighbours on all four sides.
void sum_gradients(const Image& grey, const Rect& area, DirectionSums& directions,
                   SlopeCounts& slopes);

}  // namespace radial::features
