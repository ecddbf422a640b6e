// Brings a recording to the columns and the sample rate that a model has.
#pragma once

#include <deque>
#include <optional>
#include <radial/format.hpp>

#include "plugins/ingest/digitize/resampler.hpp"

namespace radial::ingest {

class Intake {
 public:
  /// Rates this close count as equal, since clocks drift and time stamps are rounded.
  static constexpr double kRateTolerance = 0.02;

  /// Binds columns by name, in any order or letter case, or by position if either side has no
  /// names. Throws InputError if that fails.
  Intake(const Format& given, const Format& wanted);

  bool resamples() const { return resampler_.has_value(); }

  /// Puts the columns in order. The result may be `rows` itself, and lasts until the next call.
  const Reals& bind(const Reals& rows);

  /// As bind(), and then resamples.
  const Reals& take(const Reals& rows);

  /// The rows that the end of the recording completes.
  const Reals& finish();

 private:
  void end_run();
  void collect();

  std::vector<size_t> columns_;  ///< empty if they are in place already
  Reals bound_;

  double given_rate_;
  std::optional<Resampler> resampler_;
  Resampler::Output output_;
  Reals resampled_;
  std::deque<Mark> marks_;  ///< of the input rows that the resampler holds
  int64_t first_mark_ = 0;  ///< the number of marks_[0] in its run
};

}  // namespace radial::ingest
