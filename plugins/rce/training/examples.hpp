// Labelled rows to learn from.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "plugins/common/random.hpp"
#include "plugins/rce/model.hpp"

namespace radial::rce {

using Rows = std::vector<uint32_t>;

/// Takes the share of the work that is done, on any thread. It may throw to stop the work.
using OnProgress = std::function<void(double)>;

/// The progress of a part of the work, which lies `from` one share of the whole `to` another.
inline OnProgress stage(const OnProgress& whole, double from, double to) {
  return [=, &whole](double done) { whole(from + (to - from) * done); };
}

struct Examples {
  size_t features = 0;
  int code_bits = 0;
  size_t classes = 0;
  /// Neighbouring rows resemble each other, as windows of a signal or tiles of a picture do.
  bool serial = false;
  std::vector<int16_t> codes;  ///< [rows][features]
  std::vector<Label> labels;
  std::vector<uint32_t> groups;  ///< rows that validation keeps together, numbered from 0

  size_t size() const { return labels.size(); }
  std::span<const int16_t> row(size_t index) const { return {&codes[index * features], features}; }
  void add(std::span<const int16_t> row, Label label, uint32_t group);
  Examples subset(const Rows& rows) const;
};

/// 0, 1, ... count - 1 in random order.
Rows shuffled_rows(size_t count, Random& random);

/// The rows of each label, up to the highest.
std::vector<Rows> rows_by_class(std::span<const Label> labels);

/// How many labels occur.
size_t count_classes(std::span<const Label> labels);

/// Keeps a bounded, seeded sample of a stream of rows. Once it is full the largest class gives way,
/// so a rare class is kept whole, wherever it lies in the stream.
class Sampler {
 public:
  static constexpr size_t kMaxRows = 100'000;
  static constexpr size_t kMaxCodes = 16 << 20;

  Sampler(size_t features, uint64_t seed);

  void add(std::span<const int16_t> row, Label label, uint32_t group);
  size_t seen() const { return seen_; }

  /// The rows kept, in the stream's order. The caller fills in the format.
  Examples examples() const;

 private:
  struct Kept {
    uint64_t ticket;  ///< random: each class keeps its lowest
    uint32_t slot;
    auto operator<=>(const Kept&) const = default;
  };
  struct Class {
    std::vector<Kept> heap;
    uint64_t bar = UINT64_MAX;  ///< the lowest ticket that was ever turned away
  };

  size_t capacity_;
  Random random_;
  size_t seen_ = 0;
  Examples slots_;
  std::vector<size_t> arrivals_;
  std::vector<Class> classes_;
};

}  // namespace radial::rce
