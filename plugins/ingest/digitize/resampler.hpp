// Sample-rate conversion of a stream of rows.
#pragma once

#include <algorithm>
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
  /// Where a new row lies, in input rows from the start of the run.
  struct Origin {
    int64_t nearest;
    double offset;
  };

  struct Output {
    std::vector<double> values;
    std::vector<Origin> origins;
  };

  Resampler(size_t channels, double from_rate, double to_rate);

  /// Appends to `output` the rows that `rows` complete.
  void push(std::span<const double> rows, Output& output);

  /// Appends the run's last rows, and starts a new run.
  void finish(Output& output);

  /// No later output row needs an input row before this one.
  int64_t first_needed() const { return std::max<int64_t>(first_, 0); }

 private:
  /// The weights of one output row. Rows count from the start of its cycle.
  struct Kernel {
    int64_t first = 0;
    int64_t nearest = 0;
    std::vector<double> weights;
  };

  double position() const {
    return static_cast<double>(cycle_start_) + static_cast<double>(phase_) * step_;
  }
  void repeat_last_row(int64_t times);
  void emit_before(double end, Output& output);
  const Kernel& kernel();
  void emit(Output& output);

  size_t channels_;
  double step_;     ///< input rows per output row
  double stretch_;  ///< input rows per sample of the slower side
  int64_t margin_;  ///< input rows that a kernel may read to either side

  /// Rates in a simple ratio, such as 441 to 160, use the same kernels over and over. Other rates
  /// have one cycle that never ends, and keep only the latest kernel.
  int64_t cycle_inputs_ = 0;
  size_t cycle_outputs_ = 0;
  std::vector<Kernel> kernels_;

  std::vector<double> rows_;
  int64_t first_ = 0;  ///< the number of rows_'s first row; those below 0 repeat row 0
  int64_t received_ = 0;
  int64_t cycle_start_ = 0;
  size_t phase_ = 0;  ///< output rows so far in this cycle
};

}  // namespace radial::ingest
