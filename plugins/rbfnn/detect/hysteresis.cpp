#include "plugins/rbfnn/detect/hysteresis.hpp"

#include <algorithm>

namespace radial::rbfnn {
namespace {

/// `seeds`, and each run of bits in `open` that touches one.
uint64_t fill_runs(uint64_t seeds, uint64_t open) {
  open |= seeds;
  uint64_t filled = (((open + seeds) ^ open) & open) | seeds;  // a carry runs up; shifts run down
  for (int shift = 1; shift < 64; shift *= 2) {
    filled |= open & (filled >> shift);
    open &= open >> shift;
  }
  return filled;
}

}  // namespace

void Hysteresis::resize(int width, int height) {
  if (width == width_ && height == height_) return;
  width_ = width;
  height_ = height;
  pitch_ = (width + 63) / 64 + 1;
  weak_.assign(index(height + 1), 0);
  edges_.assign(weak_.size(), 0);
  seeds_.resize(std::max(seeds_.size(), 2 * weak_.size()));
  next_seeds_.resize(std::max(next_seeds_.size(), seeds_.size()));
}

void Hysteresis::trace() {
  for (size_t count = find_seeds(); count > 0; seeds_.swap(next_seeds_)) {
    count = spread(count);
  }
}

// Most strong pixels touch no weak one, so the search starts from the weak pixels that do.
size_t Hysteresis::find_seeds() {
  const uint64_t inside = ~uint64_t{0} >> (-width_ & 63);
  const size_t pitch = pitch_;
  for (int y = 0; y < height_; ++y) {
    weak_row(y)[pitch - 2] &= inside;
    edge_row(y)[pitch - 2] &= inside;
  }
  const auto strong_column = [&](size_t word) {
    return edges_[word - pitch] | edges_[word] | edges_[word + pitch];
  };
  size_t count = 0;
  uint64_t left = 0;
  uint64_t here = strong_column(index(0));
  for (size_t word = index(0), end = index(height_) - 1; word < end; ++word) {
    const uint64_t right = strong_column(word + 1);
    const uint64_t touched = here | here << 1 | here >> 1 | left >> 63 | right << 63;
    const uint64_t bits = weak_[word] & ~edges_[word] & touched;
    weak_[word] &= ~touched;
    seeds_[count] = {word, bits};
    count += size_t{bits != 0};
    left = here;
    here = right;
  }
  return count;
}

// Breadth first, and a seed is written whether or not it is kept: the CPU then overlaps successive
// seeds, and has no branch to guess.
size_t Hysteresis::spread(size_t count) {
  constexpr size_t kNeighbours = 8;
  const size_t pitch = pitch_;
  uint64_t* const weak = weak_.data();
  size_t found = 0;
  for (size_t i = 0; i < count; ++i) {
    if (found + kNeighbours > next_seeds_.size()) next_seeds_.resize(2 * next_seeds_.size());
    Seed* const next = next_seeds_.data();
    const auto reach = [&](size_t word, uint64_t touched) {
      const uint64_t bits = weak[word] & touched;
      weak[word] ^= bits;
      next[found] = {word, bits};
      found += size_t{bits != 0};
    };
    const size_t word = seeds_[i].word;
    const uint64_t bits = fill_runs(seeds_[i].bits, weak[word]);
    weak[word] &= ~bits;
    edges_[word] |= bits;
    const uint64_t touched = bits | bits << 1 | bits >> 1;
    reach(word - pitch, touched);
    reach(word + pitch, touched);
    if ((bits << 63 | bits >> 63) == 0) continue;
    for (const size_t row : {word - pitch, word, word + pitch}) {
      reach(row - 1, bits << 63);
      reach(row + 1, bits >> 63);
    }
  }
  return found;
}

}  // namespace radial::rbfnn
