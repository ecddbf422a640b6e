// Brings rows, with their marks, to another sample rate.
#pragma once

#include <radial/packet.hpp>

#include "plugins/ingest/digitize/resampler.hpp"

namespace radial::ingest {

/// A gap or a change of group ends a run of rows; each run is resampled by itself.
class RateAdapter {
 public:
  /// False if either rate is unknown (0), or they are within 2%: clocks drift, and time stamps are
  /// rounded. Throws InputError if they are too far apart.
  static bool needed(double given_rate, double wanted_rate);

  RateAdapter(size_t channels, double given_rate, double wanted_rate);

  double given_rate() const { return given_rate_; }

  /// The result lasts until the next call.
  const Reals& take(const Reals& rows);

  /// The rows that the end of the recording completes.
  const Reals& finish();

 private:
  bool continues_run(const Mark& mark) const { return !mark.gap && mark.group == group_; }
  void end_run();
  void collect();

  double given_rate_;
  Resampler resampler_;
  Resampler::Output output_;
  Reals resampled_;
  Symbol group_;
  std::vector<Mark> marks_;  ///< of the input rows that the resampler holds
  int64_t first_mark_ = 0;   ///< the number of marks_[0] in its run
};

}  // namespace radial::ingest
