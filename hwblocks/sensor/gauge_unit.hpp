// Finds the extremes and the mean of a stretch of one channel, a sample a clock, and from them the
// shift and offset that centre it and make it fill a given number of bits.
#pragma once

#include <stddef.h>

#include <cstdint>

#include "hwblocks/sensor/arithmetic.hpp"

namespace radial::hw::sensor {

/// The read port of the window memory.
struct WindowPort {
  const int16_t* codes = nullptr;
  uint32_t rows = 0;
  uint32_t channels = 0;

  int16_t read(uint32_t row, uint32_t channel) const {
    return codes[size_t{row} * channels + channel];
  }
};

struct Gauge {
  int16_t low = 0;
  int16_t high = 0;
  uint32_t mean_above_low = 0;  ///< Q8
  int shift = 0;                ///< to the left

  /// Combinational: the sample's scaled difference from the mean.
  int32_t apply(int16_t sample) const {
    return static_cast<int32_t>(scaled(static_cast<uint32_t>(sample - low) << 8) -
                                scaled(mean_above_low));
  }
  /// What turns the logarithm of a gauged power into one of codes squared.
  int32_t power_exponent() const { return -2 * shift * kOctave; }

 private:
  uint32_t scaled(uint64_t q8) const { return static_cast<uint32_t>(q8 << 16 >> (24 - shift)); }
};

class GaugeUnit {
 public:
  static constexpr int64_t kGates = 2 * accumulator_gates(16) + accumulator_gates(38) +
                                    accumulator_gates(23) + multiplier_gates(16, 23) +
                                    Divider::kGates + 2 * shifter_gates(24, 5);

  void start(const WindowPort& port, uint32_t channel, int bits);
  void tick();

  bool busy() const { return state_ != State::idle; }
  const Gauge& gauge() const { return gauge_; }

 private:
  enum class State : uint8_t { idle, scan, load, divide };

  WindowPort port_;
  uint32_t channel_ = 0;
  int bits_ = 0;

  State state_ = State::idle;
  uint32_t row_ = 0;
  int64_t sum_ = 0;
  Divider divider_;
  Gauge gauge_;
};

}  // namespace radial::hw::sensor
