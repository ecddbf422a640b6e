// Statistics and correlations. For each channel in turn the unit gauges it, sums its powers and
// its products with the five channels before it, a row a clock, and then gives a feature a clock
// through one logarithm and one antilogarithm unit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/sensor/gauge_unit.hpp"

namespace radial::hw::sensor {

class MomentUnit {
 public:
  /// Bit numbers of the mask that chooses features, and their order.
  enum Slot : uint32_t {
    kMean,
    kDeviation,
    kRms,
    kMinimum,
    kMaximum,
    kSkewness,
    kLogKurtosis,
    kCrossings,
    kCorrelations
  };

  /// `zeros` gives each channel's code for a physical zero.
  MomentUnit(uint32_t chosen, std::vector<int32_t> zeros);

  void start(const WindowPort& port);
  void tick();

  bool busy() const { return state_ != State::idle; }
  const Stream<int32_t>& out() const { return out_; }

  void probe(Vcd& vcd) const;
  int64_t gates() const;

 private:
  static constexpr uint32_t kPartners = 5;
  static constexpr int kMomentBits = 11;  ///< of gauged samples
  enum class State : uint8_t { idle, gauge, sum, log_length, log_squares, emit };

  struct Sums {
    int64_t squares = 0, cubes = 0, fourths = 0, crossings = 0;
    bool below = false;  ///< the last sample, against the mean
    std::array<int64_t, kPartners> products{};
  };
  struct Channel {
    Gauge gauge;
    int32_t log_squares = 0;
  };

  uint32_t partners() const;
  void start_channel(uint32_t channel);
  void accumulate();
  void emit();
  int32_t feature() const;

  uint32_t chosen_;
  std::vector<int32_t> zeros_;
  WindowPort port_;

  State state_ = State::idle;
  GaugeUnit gauge_unit_;
  uint32_t channel_ = 0;
  uint32_t row_ = 0;
  uint32_t slot_ = 0;
  Sums sums_;
  int32_t log_length_ = 0;
  int64_t deviation_ = 0;
  std::vector<Channel> channels_;
  Stream<int32_t> out_;
};

}  // namespace radial::hw::sensor
