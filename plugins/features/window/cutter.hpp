// The arithmetic of the window node, on each backend: fills in missing codes, and counts rows to
// find where windows end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/window_unit.hpp"
#include "plugins/features/reference/window.h"

namespace radial::features {

class Cutter {
 public:
  virtual ~Cutter() = default;

  /// Starts an unbroken run of rows. With a size of 0, no window ends.
  virtual void restart(const radial_window& shape) = 0;

  /// Fills in `rows`, and returns how many windows they complete.
  virtual size_t push(std::span<int16_t> rows) = 0;
};

class BlockCutter final : public Cutter {
 public:
  void restart(const radial_window& shape) override;
  size_t push(std::span<int16_t> rows) override;

 private:
  radial_window shape_{};
  std::vector<int16_t> last_row_;
  size_t rows_left_ = 0;  ///< until the next window ends
};

class ClockedCutter final : public Cutter {
 public:
  explicit ClockedCutter(hw::Vcd* trace);

  void restart(const radial_window& shape) override;
  size_t push(std::span<int16_t> rows) override;

  const hw::sensor::Meter& meter() const { return meter_; }

 private:
  hw::sensor::WindowUnit unit_;
  hw::sensor::Meter meter_;
};

}  // namespace radial::features
