#include "hwblocks/sensor/point_unit.hpp"

#include <algorithm>

namespace radial::hw::sensor {

PointUnit::PointUnit(uint32_t slots, uint32_t dimensions)
    : dimensions_(dimensions), memory_(size_t{slots} * (dimensions + 1)) {}

void PointUnit::start(const WindowPort& port) {
  port_ = port;
  count_ = index_ = other_ = 0;
  nearest_ = UINT64_MAX;
  std::fill_n(point(0), dimensions_ + 1, 0);
  state_ = State::gather;
}

WindowPort PointUnit::window() const {
  return {memory_.data(), std::max(count_, 1U), dimensions_ + 1};
}

void PointUnit::tick() {
  out_.valid = false;
  if (state_ == State::gather) return gather();
  if (state_ == State::compare) return compare();
  if (state_ == State::write) write();
}

void PointUnit::gather() {
  const int16_t* given = port_.codes + size_t{index_} * dimensions_;
  if (std::count(given, given + dimensions_, INT16_MIN) == 0) {
    std::copy_n(given, dimensions_, point(count_++));
  }
  if (++index_ < port_.rows) return;
  out_ = {true, static_cast<int32_t>(count_)};
  index_ = 0;
  state_ = count_ > 1 ? State::compare : State::idle;
}

void PointUnit::compare() {
  uint64_t squared = 0;
  for (uint32_t lane = 0; lane < dimensions_; ++lane) {
    const int64_t difference = point(index_)[lane] - point(other_)[lane];
    squared += static_cast<uint64_t>(difference * difference);
  }
  if (other_ != index_) nearest_ = std::min(nearest_, squared);
  if (++other_ == count_) state_ = State::write;
}

void PointUnit::write() {
  const int32_t quarter = exp2_unit((log2_unit(nearest_) >> 1) - 2 * kOctave);
  point(index_)[dimensions_] = static_cast<int16_t>(std::min<int32_t>(quarter, INT16_MAX));
  other_ = 0;
  nearest_ = UINT64_MAX;
  state_ = ++index_ < count_ ? State::compare : State::idle;
}

int64_t PointUnit::gates() const {
  return dimensions_ * (adder_gates(17) + multiplier_gates(17, 17) / 2 + adder_gates(34)) +
         accumulator_gates(34) + kLog2Gates + kExp2Gates + 3 * accumulator_gates(10);
}

}  // namespace radial::hw::sensor
