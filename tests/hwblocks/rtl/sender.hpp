#pragma once

#include <cstddef>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "tests/hwblocks/rtl/clocked.hpp"

namespace radial::rtl {

/// Offers words in order, with pauses, and holds each until it is taken.
template <class Word>
class Sender {
 public:
  std::vector<Word> words;

  bool done() const { return next_ == words.size(); }

  /// The stream for this clock, on which the receiver is `ready` or not. During a pause it shows
  /// some other word, which the receiver must ignore.
  hw::Stream<Word> offer(bool ready, Dice& dice) {
    if (words.empty()) return {};
    if (done() || (!holding_ && dice.stalls())) return {false, words[dice.below(words.size())]};
    holding_ = !ready;
    return {true, words[ready ? next_++ : next_]};
  }

 private:
  size_t next_ = 0;
  bool holding_ = false;
};

}  // namespace radial::rtl
