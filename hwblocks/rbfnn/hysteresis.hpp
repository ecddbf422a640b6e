#pragma once

#include <cstdint>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/rbfnn/line_buffer.hpp"

namespace radial::hw::rbfnn {

/// A pixel of a result.
struct Dot {
  Position position;
  uint8_t value = 0;
};

/// Hysteresis for one frame, in a memory of two bits a pixel whose words are whole rows.
///
/// It takes every pixel's strength, in any order, a clock each. It then sweeps down and up in turn.
/// On each clock of a sweep the edges in the row register spread to the weak pixels that touch them
/// or the edges of the row before; when none does, the next row is loaded. After a sweep, not the
/// first, in which nothing spread, it gives out the frame in raster order, edges as 255.
class Hysteresis {
 public:
  Hysteresis(FrameSize size, uint8_t low, uint8_t high);

  bool ready() const { return state_ == State::fill; }
  bool sweeping() const { return state_ == State::sweep; }
  Stream<Dot> out() const {
    if (state_ != State::drain) return {};
    return {true, {next_out_, uint8_t(is_edge(next_out_) ? 255 : 0)}};
  }

  void tick(const Stream<Dot>& in, bool out_ready) {
    if (state_ == State::fill) {
      if (in.valid) store(in.data);
    } else if (state_ == State::sweep) {
      sweep();
    } else if (state_ == State::drain && out_ready) {
      next_out_.advance(size_);
      if (next_out_.y == size_.height) state_ = State::done;
    }
  }

  int64_t memory_bits() const { return 2 * size_.pixels(); }

 private:
  enum class State : uint8_t { fill, sweep, drain, done };
  using Row = std::vector<uint64_t>;

  bool is_edge(Position at) const { return (edges_[at.y][at.x / 64] >> (at.x % 64) & 1) != 0; }
  void store(const Dot& dot);
  void sweep();
  bool spread();

  FrameSize size_;
  uint8_t low_;
  uint8_t high_;
  State state_ = State::fill;
  std::vector<Row> weak_;
  std::vector<Row> edges_;
  int64_t stored_ = 0;
  Row row_;
  Row row_before_;
  int y_ = 0;
  int direction_ = 1;
  bool sweep_again_ = true;
  Position next_out_;
};

}  // namespace radial::hw::rbfnn
