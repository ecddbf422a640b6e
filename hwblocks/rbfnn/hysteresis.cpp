#include "hwblocks/rbfnn/hysteresis.hpp"

#include <algorithm>

namespace radial::hw::rbfnn {

Hysteresis::Hysteresis(FrameSize size, uint8_t low, uint8_t high)
    : size_(size),
      low_(low),
      high_(high),
      weak_(size.height, Row((size.width + 63) / 64)),
      edges_(weak_),
      row_(weak_.front()),
      row_before_(row_) {}

void Hysteresis::store(const Dot& dot) {
  const auto [x, y] = dot.position;
  weak_[y][x / 64] |= uint64_t{dot.value >= low_} << (x % 64);
  edges_[y][x / 64] |= uint64_t{dot.value >= high_} << (x % 64);
  if (++stored_ < size_.pixels()) return;
  state_ = State::sweep;
  row_ = edges_.front();
}

void Hysteresis::sweep() {
  if (spread()) {
    sweep_again_ = true;
    return;
  }
  edges_[y_] = row_;
  if (const int next = y_ + direction_; next >= 0 && next < size_.height) {
    row_before_ = row_;
    row_ = edges_[next];
    y_ = next;
  } else if (sweep_again_) {
    direction_ = -direction_;
    sweep_again_ = false;
    std::ranges::fill(row_before_, 0);
  } else {
    state_ = State::drain;
  }
}

bool Hysteresis::spread() {
  const auto lit = [&](size_t word) {
    return word < row_.size() ? row_[word] | row_before_[word] : 0;
  };
  bool grew = false;
  uint64_t left = 0;
  for (size_t word = 0; word < row_.size(); ++word) {
    const uint64_t here = lit(word);
    const uint64_t touched = here | here << 1 | here >> 1 | left >> 63 | lit(word + 1) << 63;
    const uint64_t fresh = touched & weak_[y_][word] & ~row_[word];
    row_[word] |= fresh;
    grew |= fresh != 0;
    left = here;
  }
  return grew;
}

}  // namespace radial::hw::rbfnn
