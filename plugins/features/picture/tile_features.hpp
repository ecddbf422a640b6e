// A tile's features, as fast as the CPU can, and clock by clock.
#pragma once

#include <array>
#include <radial/image.hpp>
#include <string>
#include <vector>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/tile_unit.hpp"

namespace radial::features {

using hw::sensor::TileDesign;

std::vector<std::string> tile_feature_names(const TileDesign& design);

class TileFeatures {
 public:
  explicit TileFeatures(const TileDesign& design) : design_(design) {}

  /// `colour` and `grey` are one 8-bit picture; `colour` may itself be grey.
  void extract(const Image& colour, const Image& grey, const Rect& tile, int32_t* raw);

 private:
  int32_t* means(const Image& grey, const Rect& tile, int32_t* raw);
  void sum_gradients(const Image& grey, const Rect& tile);

  TileDesign design_;
  std::vector<uint16_t> packed_;
  std::vector<uint64_t> cells_;
  std::array<uint64_t, hw::sensor::kSlopeBins> slopes_{};
};

void clock_tile(hw::sensor::TileUnit& unit, hw::sensor::Meter& meter, const Image& colour,
                const Rect& tile, int32_t* raw);

}  // namespace radial::features
