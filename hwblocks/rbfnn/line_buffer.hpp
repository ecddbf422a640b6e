#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "hwblocks/rbfnn/filters.hpp"

namespace radial::hw::rbfnn {

struct FrameSize {
  int width = 0;
  int height = 0;

  int64_t pixels() const { return int64_t{width} * height; }
};

/// Column and row counters that follow the raster.
struct Position {
  int x = 0;
  int y = 0;

  void advance(FrameSize size) {
    if (++x < size.width) return;
    x = 0;
    ++y;
  }
};

/// What a window shows where it overhangs the frame.
enum class Border : uint8_t { repeat, mirror, zero };

/// A delay line that holds a plane's latest values in raster order, with taps for a window.
class LineBuffer {
 public:
  LineBuffer(FrameSize size, int64_t length)
      : size_(size), length_(length), words_(std::bit_ceil(size_t(length) + 1)) {}

  /// Where the next value belongs.
  Position head() const { return head_; }
  int64_t length() const { return length_; }

  void push(int value) {
    words_[slot(head_)] = uint16_t(value);
    head_.advance(size_);
  }

  int at(Position position) const { return words_[slot(position)]; }

  /// The values `spacing` apart around `centre`.
  template <size_t Side>
  Patch<Side> window(Position centre, int spacing, Border border) const {
    Patch<Side> patch;
    for (size_t row = 0; row < Side; ++row) {
      for (size_t column = 0; column < Side; ++column) {
        const int x = centre.x + (int(column) - int(Side / 2)) * spacing;
        const int y = centre.y + (int(row) - int(Side / 2)) * spacing;
        const Position tap{inside(x, size_.width, border), inside(y, size_.height, border)};
        patch[row][column] = border == Border::zero && (tap.x != x || tap.y != y) ? 0 : at(tap);
      }
    }
    return patch;
  }

 private:
  static int inside(int index, int size, Border border) {
    if (border != Border::mirror || size == 1) return std::clamp(index, 0, size - 1);
    while (index < 0 || index >= size) index = index < 0 ? -index : 2 * (size - 1) - index;
    return index;
  }

  size_t slot(Position position) const {
    return (size_t(position.y) * size_.width + position.x) & (words_.size() - 1);
  }

  FrameSize size_;
  int64_t length_;
  std::vector<uint16_t> words_;
  Position head_;
};

}  // namespace radial::hw::rbfnn
