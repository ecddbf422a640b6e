#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace radial::rbfnn {

/// Hysteresis on rows of bits, 64 pixels a word with the leftmost in bit 0. Its time is linear in
/// the number of pixels, whatever the picture.
class Hysteresis {
 public:
  void resize(int width, int height);

  /// Fill both for every row; each strong pixel is also weak. Bits past the width are ignored.
  uint64_t* weak_row(int y) { return &weak_[index(y)]; }
  uint64_t* edge_row(int y) { return &edges_[index(y)]; }

  /// Adds to the edge rows each weak pixel that weak pixels join to them, diagonally too.
  void trace();

 private:
  /// Pixels of one word that have just become edges.
  struct Seed {
    size_t word;
    uint64_t bits;
  };

  // A zero word ends each row, and zero rows lie above and below, so no step needs a bounds check.
  size_t index(int y) const { return 1 + (y + 1) * pitch_; }
  size_t find_seeds();
  size_t spread(size_t count);

  int width_ = 0;
  int height_ = 0;
  size_t pitch_ = 0;
  std::vector<uint64_t> weak_;  // during trace(), those that are not yet edges
  std::vector<uint64_t> edges_;
  std::vector<Seed> seeds_;
  std::vector<Seed> next_seeds_;
};

}  // namespace radial::rbfnn
