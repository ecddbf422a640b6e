// The sensor interface unit: a FIFO of held samples, and one successive-approximation quantiser
// that all channels share.
//
// Offset, gain and companding are the analogue front end, so the unit's input is a level in steps
// above the lowest code, or NaN from a sensor that did not answer. A conversion takes a clock to
// hold the level and one for each bit. Codes saturate at +-(2^(bits-1) - 1).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwblocks/common/fifo.hpp"
#include "hwblocks/common/gates.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/sensor/meter.hpp"

namespace radial::hw::sensor {

class SensorInterface {
 public:
  SensorInterface(int bits, size_t fifo_depth) : bits_(bits), fifo_(fifo_depth) {}

  bool ready() const { return fifo_.ready(); }
  bool idle() const { return fifo_.count() == 0 && trial_bit_ == 0; }
  /// Valid for one clock: the next unit always takes a word.
  const Stream<int16_t>& out() const { return out_; }

  void tick(const Stream<double>& level);

  void probe(Vcd& vcd) const;
  /// Only while the unit is idle.
  void set_fifo_depth(size_t depth) {
    if (depth != fifo_.depth()) fifo_ = Fifo<double>(depth);
  }

  const Fifo<double>& fifo() const { return fifo_; }
  int64_t gates() const;

 private:
  int bits_;
  Fifo<double> fifo_;
  double held_ = 0;
  uint32_t trial_bit_ = 0;  ///< one-hot; 0 between conversions
  uint32_t approximation_ = 0;
  Stream<int16_t> out_;
};

/// Strobes rows into a SensorInterface at the sensor's pace.
///
/// A row overruns if it is not wholly in the FIFO when the next is due. A real sensor's row would
/// be lost; here it is counted and waits, so that results do not depend on the clock.
class SensorDriver {
 public:
  SensorDriver(int bits, size_t fifo_depth) : unit_(bits, fifo_depth) {}

  /// `period` is in clocks a row. With 0, each row comes when the one before is done.
  void convert(std::span<const double> levels, size_t channels, double period, int16_t* codes);

  void set_fifo_depth(size_t depth) { unit_.set_fifo_depth(depth); }
  const SensorInterface& unit() const { return unit_; }

  Meter meter;
  int64_t stalls = 0;  ///< clocks on which the FIFO refused a word
  int64_t overruns = 0;

 private:
  void tick(const Stream<double>& level);

  SensorInterface unit_;
  double until_due_ = 0;  ///< clocks to the next strobe; negative when behind
  int16_t* codes_ = nullptr;
  size_t channels_ = 0;
  size_t converted_ = 0;
  std::vector<int64_t> row_starts_;
};

}  // namespace radial::hw::sensor
