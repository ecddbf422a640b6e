// Sample-rate conversion of a stream of rows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace radial::ingest {

/// A windowed-sinc interpolator that cuts off below the lower of the two Nyquist frequencies.
///
/// Unlike an audio resampler it is short (it waits for 8 samples of the slower side), repeats the
/// edge samples of a run so that gravity makes no step, and skips missing values. The output does
/// not depend on how the input is cut into blocks.
class Resampler {
 public:
  struct Output {
    std::vector<double> values;
    std::vector<double> positions;  ///< of each row, in input rows from the start of the run
  };

  Resampler(size_t channels, double from_rate, double to_rate);

  /// Appends to `output` the rows that `rows` complete.
  void push(std::span<const double> rows, Output& output);

  /// Appends the run's last rows, and starts a new run.
  void finish(Output& output);

  /// No later output row needs an input row before this one.
  int64_t first_needed() const { return first_; }

 private:
  int64_t received() const { return first_ + static_cast<int64_t>(rows_.size() / channels_); }
  double position() const { return static_cast<double>(emitted_) * step_; }
  void emit(Output& output);

  size_t channels_;
  double step_;     ///< input rows per output row
  double stretch_;  ///< input rows per sample of the slower side
  std::vector<double> rows_;
  std::vector<double> weights_;
  int64_t first_ = 0;  ///< the number of rows_'s first row
  int64_t emitted_ = 0;
};

}  // namespace radial::ingest
