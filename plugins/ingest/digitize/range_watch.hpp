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

  /// A warning, if 1% of a channel's values have saturated half of its trained span beyond it.
  std::optional<std::string> far_outside() const;

  /// A note, if any value lay a hundred spans beyond. A milder outlier is only counted.
  std::optional<std::string> glitches() const;

  /// A warning, if a channel's RMS is under a fifth of what it was in training.
  std::optional<std::string> far_inside() const;

  /// Whether no channel of a signal moves much, while one keeps its usual size, as gravity does.
  /// That explains small values better than other units do.
  bool at_rest() const;

  /// A warning, if a channel had no value in any row.
  std::optional<std::string> silent() const;

  int64_t missing() const { return missing_; }
  int64_t saturated() const { return saturated_; }

 private:
  struct Seen {
    Extent extent;
    int64_t far = 0;
    size_t missing = 0;
    int64_t sampled = 0;
    double sum = 0;
    double squares = 0;

    double rms() const;
    double deviation() const;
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
