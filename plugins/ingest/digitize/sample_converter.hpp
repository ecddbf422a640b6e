// Converts rows of real values on either backend, and keeps the counts.
#pragma once

#include <radial/format.hpp>
#include <radial/report.hpp>

#include "hwblocks/sensor/sensor_interface.hpp"
#include "plugins/ingest/digitize/converter.hpp"
#include "plugins/ingest/digitize/range_watch.hpp"

namespace radial::ingest {

class SampleConverter {
 public:
  SampleConverter(const Calibration& calibration, const Format& format);

  bool on_hardware() const { return driver_.has_value(); }
  void use_hardware(size_t fifo_depth, hw::Vcd* trace);
  void set_fifo_depth(size_t depth) {
    if (driver_) driver_->set_fifo_depth(depth);
  }

  /// Adds the rows to `codes`. `period` is in clocks a row, or 0 if the rate is unknown.
  void convert(const Reals& rows, double period, Codes& codes);

  const RangeWatch& watch() const { return watch_; }
  int64_t overruns() const { return driver_ ? driver_->overruns : 0; }
  void report(Report& report, double clock_hz) const;

 private:
  Calibration calibration_;
  Converter converter_;
  RangeWatch watch_;
  std::optional<hw::sensor::SensorDriver> driver_;
  std::vector<double> levels_;
};

}  // namespace radial::ingest
