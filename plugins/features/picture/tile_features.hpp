// A tile's features, as fast as the CPU can, and clock by clock.
#pragma once

#include <radial/image.hpp>
#include <string>
#include <vector>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/tile_unit.hpp"
#include "plugins/features/picture/tile_sums.hpp"

namespace radial::features {

using hw::sensor::TileDesign;

std::vector<std::string> tile_feature_names(const TileDesign& design);

class TileFeatures {
 public:
  explicit TileFeatures(const TileDesign& design) : design_(design) {}

  /// `colour` and `grey` are one 8-bit picture; `colour` may itself be grey.
  void extract(const Image& colour, const Image& grey, const Rect& tile, int32_t* raw);

 private:
  TileDesign design_;
  std::vector<DirectionSums> cells_;
};

void clock_tile(hw::sensor::TileUnit& unit, hw::sensor::Meter& meter, const Image& colour,
                const Rect& tile, int32_t* raw);

}  // namespace radial::features
