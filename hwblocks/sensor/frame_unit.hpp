// Measures one frame: its energy, or its power in each band.
//
// For bands, a bank of `lanes` correlators takes a windowed sample a clock, each lane with the sine
// and cosine of its own bin. Its bins are then squared and weighed into bands, one a clock, and the
// bank goes over the frame again for the next bins.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/sensor/gauge_unit.hpp"

namespace radial::hw::sensor {

/// The contents of a FrameUnit's read-only memories.
struct FilterBank {
  int bits = 0;  ///< of gauged samples
  uint32_t bands = 0;
  int32_t floor = 0;            ///< the logarithm that a band reads as 0
  std::vector<int16_t> cosine;  ///< Q11: one period, in two entries a sample of a frame
  /// From bin 1: the bin adds weight / 64 of its power to its band, and the rest to the one before.
  std::vector<uint8_t> band, weight;
};

class FrameUnit {
 public:
  enum class Job : uint8_t { energy, bands };

  FrameUnit(FilterBank bank, uint32_t lanes);

  void start(Job job, const WindowPort& frame, uint32_t channel);
  void tick();

  bool busy() const { return state_ != State::idle; }
  /// The energy's logarithm, or each band's over the floor with 8 fractional bits.
  const Stream<int32_t>& out() const { return out_; }

  const FilterBank& bank() const { return bank_; }
  uint32_t length() const { return static_cast<uint32_t>(bank_.cosine.size() / 2); }
  void probe(Vcd& vcd, const std::string& block) const;
  int64_t gates() const;

 private:
  enum class State : uint8_t { idle, gauge, square, energy, correlate, weigh };

  struct Correlator {
    uint32_t bin = 0;
    uint32_t phase = 0;
    int32_t real = 0;
    int32_t imaginary = 0;
  };

  int32_t sample() const;
  int32_t log_power(uint64_t sum) const;
  uint32_t wrap(uint32_t phase) const {
    return phase < 2 * length() ? phase : phase - 2 * length();
  }
  void start_pass();
  void correlate();
  void weigh();
  void close_band();

  FilterBank bank_;
  Job job_ = Job::energy;
  WindowPort frame_;
  uint32_t channel_ = 0;

  State state_ = State::idle;
  GaugeUnit gauge_unit_;
  uint32_t row_ = 0;
  uint32_t bin_ = 0;  ///< bins weighed so far
  uint32_t lane_ = 0;
  uint32_t band_ = 0;
  uint64_t rising_ = 0;  ///< band_'s sum so far, or the energy
  uint64_t falling_ = 0;
  std::vector<Correlator> lanes_;
  Stream<int32_t> out_;
};

}  // namespace radial::hw::sensor
