#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "hwblocks/common/stream.hpp"

namespace radial::hw {

/// A synchronous FIFO. A word written on one clock can be read on the next, and a full FIFO
/// refuses a word even on the clock that it gives one up.
template <class T>
class Fifo {
 public:
  explicit Fifo(size_t depth) : words_(depth) {}

  bool ready() const { return count_ < words_.size(); }
  Stream<T> out() const { return {count_ > 0, words_[head_]}; }

  void tick(const Stream<T>& in, bool out_ready) {
    const bool push = in.valid && ready();
    const bool pop = out_ready && count_ > 0;
    if (push) words_[wrap(head_ + count_)] = in.data;
    if (pop) head_ = wrap(head_ + 1);
    count_ = count_ + size_t{push} - size_t{pop};
    high_water_ = std::max(high_water_, count_);
  }

  size_t depth() const { return words_.size(); }
  size_t count() const { return count_; }
  size_t high_water() const { return high_water_; }

 private:
  size_t wrap(size_t index) const { return index < words_.size() ? index : index - words_.size(); }

  std::vector<T> words_;
  size_t head_ = 0;
  size_t count_ = 0;
  size_t high_water_ = 0;
};

}  // namespace radial::hw
