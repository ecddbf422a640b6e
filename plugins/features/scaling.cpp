#include "plugins/features/scaling.hpp"

#include <cmath>

#include "plugins/common/spread.hpp"

namespace radial::features {

Scaling learn_scaling(const RowSample<int32_t>& sample, size_t features) {
  Scaling scaling;
  for (size_t feature = 0; feature < features; ++feature) {
    const Spread spread = spread_of(sample.finite_column(feature));
    // A feature that never varied is passed on as it is.
    const double reach = spread.deviation > 0 ? std::max(kFullScaleSigmas * spread.deviation, 1.0)
                                              : RADIAL_FEATURE_LIMIT;
    int exponent = 0;
    const double fraction = std::frexp(RADIAL_FEATURE_LIMIT / reach, &exponent);
    scaling.push_back({.centre = static_cast<int32_t>(std::lround(spread.mean)),
                       .gain = static_cast<int16_t>(std::ldexp(fraction, 15)),
                       .shift = static_cast<int16_t>(15 - exponent)});
  }
  return scaling;
}

hw::sensor::ScalingUnit make_scaling_unit(const Scaling& scaling) {
  std::vector<hw::sensor::ScalingUnit::Constants> memory;
  for (const auto& [centre, gain, shift] : scaling) memory.push_back({centre, gain, shift});
  return hw::sensor::ScalingUnit(std::move(memory));
}

void scale_row(hw::sensor::ScalingUnit& unit, std::span<const int32_t> raw,
               hw::sensor::Meter& meter, int16_t* codes) {
  for (size_t sent = 0, received = 0; received < raw.size(); ++sent) {
    unit.tick(sent < raw.size() ? hw::Stream<int32_t>{true, raw[sent]} : hw::Stream<int32_t>{});
    meter.count_tick();
    if (unit.out().valid) codes[received++] = unit.out().data;
  }
}

}  // namespace radial::features
