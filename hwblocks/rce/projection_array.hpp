// The projection in front of the processor: a multiply-accumulate unit for each byte of a neuron.
//
// It takes one code a clock, and gives clamp((bias + sum of weight x code) >> shift, 0, 255) for
// each output. Weights are 8 bits, codes 16 and sums 32, all signed; a sum wraps. The missing code,
// 0x8000, counts as 0. One clock moves the sums to the output register, which then drains a beat a
// clock while the next row accumulates.
#pragma once

#include <cstdint>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/rce/ports.hpp"

namespace radial::hw::rce {

class ProjectionArray {
 public:
  explicit ProjectionArray(const Shape& shape);

  bool code_ready() const { return taken_ < shape_.features; }
  const Stream<Beat>& out() const { return out_; }

  /// The coefficient port is always ready. A write takes effect after this clock's sums.
  void tick(const Stream<int16_t>& code, const Stream<Coefficient>& coefficient, bool out_ready);

 private:
  void accumulate(int16_t code);
  void saturate();
  void show_beat(uint32_t beat);
  void store(const Coefficient& coefficient);

  Shape shape_;
  std::vector<int8_t> weights_;  ///< [feature][output]
  std::vector<uint32_t> biases_;
  std::vector<uint8_t> shifts_;

  uint32_t taken_ = 0;  ///< codes of this row so far
  std::vector<uint32_t> sums_;
  std::vector<uint8_t> bytes_;  ///< padded with zeros to whole beats
  uint32_t beat_ = 0;
  Stream<Beat> out_;  ///< bytes_ at beat_
};

}  // namespace radial::hw::rce
