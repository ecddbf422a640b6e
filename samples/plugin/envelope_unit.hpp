// An envelope follower: its arithmetic, and the same as clocked hardware. Neither knows of Radial.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

namespace sample {

/// A missing code, INT16_MIN, counts as silence.
inline int16_t rectify(int16_t code) { return code == INT16_MIN ? 0 : int16_t(std::abs(code)); }

/// The level jumps up to a peak, and otherwise falls by 2^-decay of itself, rounded up.
inline int16_t follow(int16_t level, int16_t magnitude, int decay) {
  const int fall = (level + (1 << decay) - 1) >> decay;
  return std::max(magnitude, int16_t(level - fall));
}

/// Takes a code a clock, channel after channel, and gives its level two clocks later.
class EnvelopeUnit {
 public:
  void reset(size_t channels) {
    levels_.assign(channels, 0);
    channel_ = 0;
  }

  void tick(std::optional<int16_t> code, int decay) {
    // Later stages first, so that each reads what its register held before this clock.
    out_.reset();
    if (magnitude_) {
      out_ = levels_[channel_] = follow(levels_[channel_], *magnitude_, decay);
      channel_ = (channel_ + 1) % levels_.size();
    }
    magnitude_ = code ? std::optional(rectify(*code)) : std::nullopt;
  }

  std::optional<int16_t> out() const { return out_; }

 private:
  std::optional<int16_t> magnitude_;
  std::optional<int16_t> out_;
  std::vector<int16_t> levels_;
  size_t channel_ = 0;
};

}  // namespace sample
