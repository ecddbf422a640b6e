#pragma once

#include <array>
#include <cstdint>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/rbfnn/formats.hpp"

namespace radial::hw::rbfnn {

/// The K-means block (the paper's Figs. 3 and 4): one sample a clock, and no divider.
///
/// A sample joins the centre at the least squared distance, the first of equals. After a pass each
/// centre moves to the mean, rounded down, of its first 2^n members, for the largest such n; one
/// with no member stays. A pass has fewer than 2^kCountBits samples.
class KMeans {
 public:
  static constexpr int kCountBits = 24;

  struct Member {
    Sample sample{};
    bool last = false;  ///< Ends the pass.
  };
  struct CentreWrite {
    uint8_t unit = 0;  ///< Below the shape's units.
    Sample centre{};
  };
  struct In {
    Stream<Member> member;
    Stream<CentreWrite> write;  ///< Always taken. It overrides a move on the same clock.
    bool out_ready = true;
  };

  /// The shape's frame_bits play no part.
  explicit KMeans(const Shape& shape) : shape_(shape) {}

  /// Low from a pass's last sample until its result is taken.
  bool ready() const { return state_ == State::gather; }

  /// The result of a pass: whether any centre moved.
  Stream<bool> out() const { return {state_ == State::report, moved_}; }
  const Centres& centres() const { return centres_; }

  void tick(const In& in);
  void probe(Vcd& vcd) const;

 private:
  enum class State : uint8_t { gather, drain, divide, report };
  using Sums = std::array<uint32_t, kMaxInputs>;  // kCountBits + 8 bits

  struct Cluster {
    Sums sum{};          // X
    uint32_t count = 0;  // N
    uint8_t shift = 0;   // log2 of R1, the latest power of two that N has been
    Sums latched{};      // R2: X as it was then
  };

  uint8_t nearest(const Sample& sample) const;
  void accumulate();
  void divide();

  Shape shape_;
  State state_ = State::gather;
  Centres centres_{};
  std::array<Cluster, kMaxUnits> clusters_{};
  Stream<Sample> sorted_;  // the sample of the clock before
  uint8_t sorted_unit_ = 0;
  bool moved_ = false;
};

}  // namespace radial::hw::rbfnn
