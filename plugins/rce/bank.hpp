// The neurons, laid out for exact SIMD search.
#pragma once

#include <cstdint>
#include <span>

#include "plugins/rce/aligned.hpp"
#include "plugins/rce/model.hpp"

namespace radial::rce {

/// A neuron's distance, plus kSilent if it does not contend: the least key wins.
using Key = int32_t;
constexpr Key kSilent = 1 << 30;

class Bank {
 public:
  /// Neurons lie side by side across the lanes, in groups of this many.
  static constexpr size_t kGroup = 2 * kMaxVectorLanes;

  struct Layout {
    Metric metric;
    size_t bytes;
    size_t chunk;   ///< the bytes that one lane takes in one instruction: 4 for L2, 8 for L1
    size_t chunks;  ///< in a neuron, the last one padded with zeros
    uint32_t margin;
    bool all_contend;
    AlignedVector<uint8_t> centres;  ///< [group][chunks][kGroup][chunk]; for L2, less 128
    AlignedVector<int32_t> norms;    ///< the part of an L2 distance that no row changes
    AlignedVector<int32_t> reaches;  ///< -1 in a slot that never fires
    AlignedVector<int32_t> labels;
  };

  /// Working memory, one for each thread.
  struct Workspace {
    AlignedVector<uint8_t> queries;
    AlignedVector<Key> keys;
  };

  explicit Bank(const Network& network);

  /// Answers rows of bytes. The network must have had a neuron, and not been changed since.
  void search(std::span<const uint8_t> rows, std::span<Answer> answers, Workspace& work) const;

  /// The key of every slot for one row. Slots past the last neuron are padding.
  std::span<const Key> measure(std::span<const uint8_t> row, Workspace& work) const;

  /// For learners, which change the neurons between rows.
  void place(size_t slot, std::span<const uint8_t> centre, uint32_t radius, Label label);
  void set_radius(size_t slot, uint32_t radius);
  void silence(size_t slot) { layout_.reaches[slot] = -1; }

 private:
  Layout layout_;
};

}  // namespace radial::rce
