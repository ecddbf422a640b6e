// Turns a row of points into a window for the MomentUnit.
//
// It takes a point a clock and keeps those with no missing coordinate. It then compares a pair a
// clock, and writes beside each point a quarter of the distance to its nearest neighbour. Its one
// feature is the number of points; an empty set leaves a single row of zeros.
#pragma once

#include <cstdint>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/sensor/gauge_unit.hpp"

namespace radial::hw::sensor {

class PointUnit {
 public:
  PointUnit(uint32_t slots, uint32_t dimensions);

  /// Each row of `port` is a point.
  void start(const WindowPort& port);
  void tick();

  bool busy() const { return state_ != State::idle; }
  const Stream<int32_t>& out() const { return out_; }
  WindowPort window() const;

  int64_t gates() const;
  int64_t memory_bytes() const { return static_cast<int64_t>(2 * memory_.size()); }

 private:
  enum class State : uint8_t { idle, gather, compare, write };

  int16_t* point(uint32_t index) { return &memory_[size_t{index} * (dimensions_ + 1)]; }
  void gather();
  void compare();
  void write();

  uint32_t dimensions_;
  WindowPort port_;

  State state_ = State::idle;
  uint32_t count_ = 0;
  uint32_t index_ = 0;
  uint32_t other_ = 0;
  uint64_t nearest_ = 0;  ///< squared
  std::vector<int16_t> memory_;
  Stream<int32_t> out_;
};

}  // namespace radial::hw::sensor
