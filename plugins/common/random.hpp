// Random choices that a seed fixes anywhere. The standard fixes the numbers of its generators, but
// not what std::shuffle and the distributions make of them.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

namespace radial {

using Random = std::mt19937_64;

template <class T>
void shuffle_portably(std::vector<T>& items, Random& random) {
  for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random() % i]);
}

/// The sum of three uniform numbers, with a mean of 0 and a deviation of 1.
inline float roughly_normal(Random& random) {
  const uint64_t bits = random();
  const uint64_t sum = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF);
  return static_cast<float>(sum) / 32768 - 3;
}

/// Draws indices in proportion to their odds, of which one at least must be above 0.
class Lottery {
 public:
  explicit Lottery(std::vector<double> odds) : totals_(std::move(odds)) {
    std::partial_sum(totals_.begin(), totals_.end(), totals_.begin());
  }

  size_t draw(Random& random) const {
    const double ticket = static_cast<double>(random() >> 32) * 0x1p-32 * totals_.back();
    return std::ranges::upper_bound(totals_, ticket) - totals_.begin();
  }

 private:
  std::vector<double> totals_;
};

}  // namespace radial
