// The learned scaling from raw features of any kind to codes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/scaling_unit.hpp"
#include "plugins/common/row_sample.hpp"
#include "plugins/features/reference/scale.h"

namespace radial::features {

/// An entry for each feature.
using Scaling = std::vector<radial_scale>;

/// Spreads each feature's mean +- 4 sigma over the codes.
Scaling learn_scaling(const RowSample<int32_t>& sample, size_t features);

/// radial_scale_feature() on vectors.
class VectorScaling {
 public:
  explicit VectorScaling(const Scaling& scaling = {});

  void scale_row(std::span<const int32_t> raw, int16_t* codes) const;

 private:
  std::vector<double> centres_, factors_;
};

hw::sensor::ScalingUnit make_scaling_unit(const Scaling& scaling);

/// Clocks one row through the unit.
void scale_row(hw::sensor::ScalingUnit& unit, std::span<const int32_t> raw,
               hw::sensor::Meter& meter, int16_t* codes);

}  // namespace radial::features
