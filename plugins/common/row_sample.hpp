// A bounded, uniform sample of a stream of rows.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "plugins/common/random.hpp"

namespace radial {

/// Reservoir sampling with a fixed seed: the same rows give the same sample, in any block sizes.
template <class Value>
class RowSample {
 public:
  /// `capacity` is in rows.
  RowSample(size_t width, size_t capacity) : width_(width), capacity_(capacity) {}
  explicit RowSample(size_t width)
      : RowSample(width, std::clamp<size_t>(kValues / width, 256, 32768)) {}

  void offer(std::span<const Value> row) { offer(row, random_); }

  /// With the caller's seed in place of the fixed one.
  void offer(std::span<const Value> row, Random& random) {
    if (offered_++ < capacity_) {
      values_.insert(values_.end(), row.begin(), row.end());
    } else if (const uint64_t slot = random() % offered_; slot < capacity_) {
      std::ranges::copy(row, &values_[slot * width_]);
    }
  }

  size_t rows() const { return values_.size() / width_; }
  std::span<const Value> values() const { return values_; }

  std::vector<double> finite_column(size_t column) const {
    std::vector<double> finite;
    finite.reserve(rows());
    for (size_t at = column; at < values_.size(); at += width_) {
      if (std::isfinite(values_[at])) finite.push_back(values_[at]);
    }
    return finite;
  }

 private:
  static constexpr size_t kValues = size_t{1} << 19;

  size_t width_;
  size_t capacity_;
  uint64_t offered_ = 0;
  std::vector<Value> values_;
  Random random_;
};

}  // namespace radial
