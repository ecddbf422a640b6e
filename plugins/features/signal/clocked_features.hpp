// A plan's raw features on the hardware backend: the units that it needs, clocked in turn.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/moment_unit.hpp"
#include "hwblocks/sensor/point_unit.hpp"
#include "hwblocks/sensor/spectrum_unit.hpp"
#include "plugins/features/signal/plan.hpp"

namespace radial::features {

class ClockedFeatures {
 public:
  /// `lanes` is the number of correlators in each spectrum unit. `meter` must outlive this.
  ClockedFeatures(const SignalPlan& plan, uint32_t lanes, hw::sensor::Meter& meter);

  /// Takes windows, and the rows that they lie in. Both must last until the next call.
  void load(std::span<const int16_t> rows, std::span<const Stretch> windows) {
    rows_ = rows;
    windows_ = windows;
  }

  /// These write a value for each of the plan's names, and return the end.
  int32_t* of_window(size_t index, int32_t* raw);
  int32_t* of_points(std::span<const int16_t> row, int32_t* raw);

  int64_t gates() const;
  int64_t memory_bytes() const;

 private:
  template <class Unit>
  int32_t* run(Unit& unit, const hw::sensor::WindowPort& port, int32_t* raw);

  hw::sensor::Meter& meter_;
  uint32_t channels_;
  std::span<const int16_t> rows_;
  std::span<const Stretch> windows_;
  std::optional<hw::sensor::PointUnit> points_;
  std::optional<hw::sensor::MomentUnit> moments_;
  std::vector<hw::sensor::SpectrumUnit> spectra_;
};

}  // namespace radial::features
