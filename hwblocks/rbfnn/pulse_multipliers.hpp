#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "hwblocks/rbfnn/formats.hpp"

namespace radial::hw::rbfnn {

/// A pulse multiplier for each synapse, with the frame timer and the pulse trains that feed them.
///
/// Train j is high on a frame's first `counts[j]` clocks. Each pulse adds the magnitude of factor j
/// to a 15-bit phase, whose carry is the output pulse; the factor's sign steers an up/down counter.
/// So n pulses give n factor / 2^15, rounded towards zero. No count exceeds Tf - 1, which leaves
/// the frame's last clock free for handing the products on.
class PulseMultipliers {
 public:
  explicit PulseMultipliers(const Shape& shape)
      : used_groups_((shape.synapses() + kSynapseGroup - 1) / kSynapseGroup),
        last_(int16_t(shape.max_pulses())) {}

  bool busy() const { return busy_; }
  bool counting() const { return busy_ && timer_ != last_; }
  bool last_clock() const { return busy_ && timer_ == last_; }
  int timer() const { return timer_; }

  bool pulse_in(int j) const { return timer_ < group_of(j).count[j % kSynapseGroup]; }
  bool pulse_out(int j, int factor) const {
    return pulse_in(j) && phase(j) + std::abs(factor) > kMaxWeight;
  }
  int phase(int j) const { return group_of(j).phase[j % kSynapseGroup]; }
  int product(int j) const { return group_of(j).product[j % kSynapseGroup]; }

  /// The output neuron: one counter that every multiplier steps.
  int16_t sum() const {
    Words sums = groups_[0].product;
    for (int g = 1; g < used_groups_; ++g) sums += groups_[g].product;
    int16_t total = 0;
    for (int i = 0; i < kSynapseGroup; ++i) total = int16_t(total + sums[i]);
    return total;
  }

  // A clock does one of the next three, or nothing.

  void start(const Pulses& counts) {
    for (int g = 0; g < used_groups_; ++g) {
      groups_[g] = Group();
      for (int i = 0; i < kSynapseGroup; ++i) groups_[g].count[i] = counts[g * kSynapseGroup + i];
    }
    timer_ = 0;
    busy_ = true;
  }

  void count_pulses(const Weights& factors) {
    const int16_t timer = timer_++;
    for (int g = 0; g < used_groups_; ++g) {
      Group& group = groups_[g];
      Words factor;
      std::memcpy(&factor, &factors[size_t(g) * kSynapseGroup], sizeof factor);
      const Words added = (factor < 0 ? -factor : factor) & (timer < group.count);
      const auto sum = Words(UnsignedWords(group.phase) + UnsignedWords(added));
      const Words up_or_down = (factor < 0) | 1;
      group.product += up_or_down & (sum < 0);  // bit 15 is the carry
      group.phase = sum & int16_t{kMaxWeight};
    }
  }

  void stop() { busy_ = false; }

 private:
  // The compiler's vector types, on which a true comparison is all ones.
  using Words [[gnu::vector_size(2 * kSynapseGroup)]] = int16_t;
  using UnsignedWords [[gnu::vector_size(2 * kSynapseGroup)]] = uint16_t;

  struct Group {
    Words count;
    Words phase;
    Words product;
  };

  const Group& group_of(int j) const { return groups_[j / kSynapseGroup]; }

  int used_groups_;
  int16_t last_;
  int16_t timer_ = 0;  // frame_bits wide
  bool busy_ = false;
  std::array<Group, kSynapseSlots / kSynapseGroup> groups_{};
};

}  // namespace radial::hw::rbfnn
