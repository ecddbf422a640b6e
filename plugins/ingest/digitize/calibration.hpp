// The converter's constants, and how they are chosen from training data.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "plugins/common/row_sample.hpp"
#include "plugins/ingest/reference/adc.h"

namespace radial::ingest {

/// What a channel's values were like, in their own units.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  double rms = 0;
};

/// Owns the arrays of a radial_adc.
struct Calibration {
  int bits = 0;
  std::vector<double> offset;
  std::vector<float> gain;
  std::vector<int8_t> knee;
  std::vector<Extent> trained;  ///< only for warnings: it changes no code

  size_t channels() const { return offset.size(); }
  int16_t limit() const { return static_cast<int16_t>((1 << (bits - 1)) - 1); }
  radial_adc adc() const { return {limit(), offset.data(), gain.data(), knee.data()}; }

  /// Adds a channel whose codes span `centre` +- `reach`, after companding.
  void add_channel(double centre, double reach, int8_t channel_knee, const Extent& extent);

  /// The first channel that varies too much or too little for any gain that a float can hold.
  std::optional<size_t> beyond_gain() const;
};

enum class RangePolicy {
  vectors,      ///< mean +- 4 sigma, companded where the channel is skewed
  signal,       ///< linear, twice the span of the peaks
  coordinates,  ///< as a signal, with one range for all channels
};

/// Learns a Calibration in one pass and bounded memory.
class Calibrator {
 public:
  explicit Calibrator(size_t channels);

  /// In a vector, this channel is not scaled by its spread if it holds only 0 and 1.
  void expect_indicator(size_t channel) { indicators_[channel] = true; }

  void observe(std::span<const double> rows);
  bool empty() const { return sample_.rows() == 0; }
  Calibration fit(RangePolicy policy, int bits) const;

 private:
  RowSample<double> sample_;
  std::vector<Extent> peaks_;  ///< of every row: the sample may miss a short event
  std::vector<bool> indicators_;
};

/// Every channel linear from `low` to `high`.
Calibration given_range(size_t channels, double low, double high, int bits);

}  // namespace radial::ingest
