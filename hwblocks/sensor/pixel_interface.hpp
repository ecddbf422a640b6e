// The sensor interface for a camera. It takes a pixel a clock in raster order, turns it grey, drops
// it if it lies outside the crop, and gives the rounded mean of each bin x bin block on the clock
// after the block's last pixel. Blocks that the crop cuts are dropped.
#pragma once

#include <cstdint>
#include <vector>

#include "hwblocks/common/gates.hpp"
#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/sensor/pixel_formats.hpp"

namespace radial::hw::sensor {

class PixelInterface {
 public:
  struct Shape {
    uint32_t frame_width;
    uint32_t left;
    uint32_t top;
    uint32_t columns;  ///< Of blocks.
    uint32_t rows;
    uint32_t bin;
  };

  static constexpr int64_t kGates = 3 * multiplier_gates(8, 15) + 2 * adder_gates(23) +
                                    4 * accumulator_gates(16) + adder_gates(16) +
                                    multiplier_gates(16, 17) + register_gates(9);

  explicit PixelInterface(const Shape& shape) : shape_(shape), sums_(shape.columns) {}

  void tick(const Stream<Rgb>& pixel) {
    out_.valid = false;
    if (!pixel.valid) return;
    // Left of the crop, or above it, these wrap to large numbers.
    const uint32_t x = x_ - shape_.left;
    const uint32_t y = y_ - shape_.top;
    const uint32_t bin = shape_.bin;
    if (x < shape_.columns * bin && y < shape_.rows * bin) {
      const uint32_t sum = sums_[x / bin] + luma(pixel.data);
      const bool completes = x % bin == bin - 1 && y % bin == bin - 1;
      sums_[x / bin] = completes ? 0 : uint16_t(sum);
      out_ = {completes, uint8_t((sum + bin * bin / 2) / (bin * bin))};
    }
    const bool ends_row = x_ + 1 == shape_.frame_width;
    x_ = ends_row ? 0 : x_ + 1;
    y_ += uint32_t{ends_row};
  }

  const Stream<uint8_t>& out() const { return out_; }
  int64_t memory_bytes() const { return shape_.bin > 1 ? 2 * int64_t{shape_.columns} : 0; }

  void probe(Vcd& vcd) const {
    vcd.probe("pixels", "x", 16, [this] { return x_; });
    vcd.probe("pixels", "y", 16, [this] { return y_; });
    vcd.probe("pixels", "valid", 1, [this] { return out_.valid; });
    vcd.probe("pixels", "grey", 8, [this] { return out_.data; });
  }

 private:
  Shape shape_;
  uint32_t x_ = 0;
  uint32_t y_ = 0;
  std::vector<uint16_t> sums_;  // one line of blocks
  Stream<uint8_t> out_;
};

}  // namespace radial::hw::sensor
