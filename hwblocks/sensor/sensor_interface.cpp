#include "hwblocks/sensor/sensor_interface.hpp"

#include <algorithm>
#include <cmath>

namespace radial::hw::sensor {

void SensorInterface::tick(const Stream<double>& level) {
  const Stream<double> head = fifo_.out();
  fifo_.tick(level, trial_bit_ == 0);
  out_.valid = trial_bit_ == 1;
  if (trial_bit_ != 0) {
    if (held_ >= (approximation_ | trial_bit_)) approximation_ |= trial_bit_;
    trial_bit_ >>= 1;
  } else if (head.valid) {
    held_ = head.data;
    approximation_ = 0;
    trial_bit_ = 1U << (bits_ - 1);
  }
  if (out_.valid) {
    const int limit = (1 << (bits_ - 1)) - 1;
    const int code = std::min(static_cast<int>(approximation_) - limit, limit);
    out_.data = static_cast<int16_t>(std::isnan(held_) ? INT16_MIN : code);
  }
}

void SensorInterface::probe(Vcd& vcd) const {
  vcd.probe("interface", "fifo_count", 17, [this] { return fifo_.count(); });
  vcd.probe("interface", "trial_bit", bits_, [this] { return trial_bit_; });
  vcd.probe("interface", "approximation", bits_, [this] { return approximation_; });
  vcd.probe("interface", "out_valid", 1, [this] { return out_.valid; });
  vcd.probe("interface", "out_code", 16, [this] { return static_cast<uint16_t>(out_.data); });
}

int64_t SensorInterface::gates() const {
  const int64_t fifo_pointers = 2 * accumulator_gates(16);
  return register_gates(2 * bits_ + 17) + 2 * adder_gates(bits_) + fifo_pointers;
}

void SensorDriver::tick(const Stream<double>& level) {
  unit_.tick(level);
  meter.count_tick();
  --until_due_;
  if (!unit_.out().valid) return;
  codes_[converted_++] = unit_.out().data;
  if (converted_ % channels_ == 0) {
    meter.note_latency(meter.cycles - row_starts_[converted_ / channels_ - 1]);
  }
}

void SensorDriver::convert(std::span<const double> levels, size_t channels, double period,
                           int16_t* codes) {
  codes_ = codes;
  channels_ = channels;
  converted_ = 0;
  row_starts_.clear();
  for (; !levels.empty(); levels = levels.subspan(channels)) {
    while (!unit_.idle() && (period == 0 || until_due_ > 0)) tick({});
    // An idle unit holds its state, so the wait for the strobe need not be ticked.
    until_due_ = period == 0 ? 0 : std::min(until_due_, 0.0) + period;
    row_starts_.push_back(meter.cycles);
    for (const double level : levels.first(channels)) {
      for (; !unit_.ready(); ++stalls) tick({true, level});
      tick({true, level});
    }
    if (period > 0 && until_due_ < 0) ++overruns;
  }
  while (!unit_.idle()) tick({});
}

}  // namespace radial::hw::sensor
