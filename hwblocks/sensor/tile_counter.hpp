// The write side of the tile memory. It counts a pixel a clock in raster order, and on the clock
// after a tile's last pixel gives that tile's corner. The last tile of a row or a column is pulled
// back to end at the frame's border.
#pragma once

#include <algorithm>
#include <cstdint>

#include "hwblocks/common/gates.hpp"
#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"

namespace radial::hw::sensor {

class TileCounter {
 public:
  struct Corner {
    uint32_t x = 0;
    uint32_t y = 0;
  };

  static constexpr int64_t kGates =
      4 * accumulator_gates(16) + 4 * adder_gates(16) + register_gates(33);

  TileCounter(uint32_t width, uint32_t height, uint32_t size, uint32_t hop)
      : width_(width), height_(height), size_(size), hop_(hop) {}

  void tick(bool pixel) {
    const bool on_last_row = at_.y == tile_.y + size_ - 1;
    out_ = {pixel && on_last_row && at_.x == tile_.x + size_ - 1, tile_};
    if (!pixel) return;
    if (out_.valid) tile_.x = std::min(tile_.x + hop_, width_ - size_);
    if (++at_.x < width_) return;
    at_ = {0, at_.y + 1};
    if (on_last_row) tile_ = {0, std::min(tile_.y + hop_, height_ - size_)};
  }

  const Stream<Corner>& out() const { return out_; }

  void probe(Vcd& vcd) const {
    vcd.probe("tiles", "completes", 1, [this] { return out_.valid; });
    vcd.probe("tiles", "x", 16, [this] { return out_.data.x; });
    vcd.probe("tiles", "y", 16, [this] { return out_.data.y; });
  }

 private:
  uint32_t width_;
  uint32_t height_;
  uint32_t size_;
  uint32_t hop_;
  Corner at_;
  Corner tile_;
  Stream<Corner> out_;
};

}  // namespace radial::hw::sensor
