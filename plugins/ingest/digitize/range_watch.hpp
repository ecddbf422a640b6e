// Notices input that is unlike the training data in size, which usually means other units.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plugins/ingest/digitize/calibration.hpp"

namespace radial::ingest {

class RangeWatch {
 public:
  RangeWatch(Calibration calibration, std::vector<std::string> names);

  /// Takes whole rows, and the codes that they were given.
  void see(std::span<const double> values, std::span<const int16_t> codes);

  /// A warning, if 1% of a channel's values have saturated half of its trained span beyond it, or
  /// any a hundred spans beyond. A rare outlier is only counted.
  std::optional<std::string> far_outside() const;

  /// A warning, if a channel's RMS is under a fifth of what it was in training.
  std::optional<std::string> far_inside() const;

  int64_t missing() const { return missing_; }
  int64_t saturated() const { return saturated_; }

 private:
  struct Seen {
    Extent extent;
    int64_t far = 0;
    int64_t sampled = 0;
    double squares = 0;

    void include(double value);
  };

  void note_saturated(size_t channel, double value);
  void sample(std::span<const double> row);
  std::optional<std::string> describe(const std::vector<size_t>& channels) const;

  Calibration calibration_;
  std::vector<std::string> names_;
  std::vector<Seen> seen_;
  size_t rows_ = 0;
  size_t next_sample_ = 0;
  int64_t missing_ = 0;
  int64_t saturated_ = 0;
};

}  // namespace radial::ingest
