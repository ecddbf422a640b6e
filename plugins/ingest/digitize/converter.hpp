// The software backend of digitize: radial_adc_convert on whole blocks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plugins/ingest/digitize/calibration.hpp"

namespace radial::ingest {

/// Rows are converted as one flat run, so a vector may hold several rows or the end of one: each
/// channel's constants are repeated over kTileRows rows, a whole number of vectors.
inline constexpr size_t kTileRows = 8;

class Converter {
 public:
  explicit Converter(const Calibration& calibration);

  /// `values` holds whole rows; `codes` has room for as many.
  void convert(std::span<const double> values, int16_t* codes) const;

  struct Tile {
    double limit;
    std::vector<double> offset, gain;
    std::vector<double> knee;  ///< 2^knee, or 0 where linear; empty if all are
  };

 private:
  Calibration calibration_;
  Tile tile_;
};

}  // namespace radial::ingest
