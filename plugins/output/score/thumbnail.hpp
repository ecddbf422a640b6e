#pragma once

#include <cstdint>
#include <radial/image.hpp>
#include <vector>

namespace radial::output {

/// An 8-bit grey image as a PNG, shrunk by a whole factor to at most 800 pixels a side.
std::vector<uint8_t> thumbnail_png(const Image& grey);

}  // namespace radial::output
