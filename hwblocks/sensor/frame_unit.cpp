#include "hwblocks/sensor/frame_unit.hpp"

#include <algorithm>

namespace radial::hw::sensor {

FrameUnit::FrameUnit(FilterBank bank, uint32_t lanes)
    : bank_(std::move(bank)), lanes_(std::min<size_t>(lanes, bank_.band.size())) {}

void FrameUnit::start(Job job, const WindowPort& frame, uint32_t channel) {
  job_ = job;
  frame_ = frame;
  channel_ = channel;
  row_ = bin_ = band_ = 0;
  rising_ = falling_ = 0;
  gauge_unit_.start(frame, channel, bank_.bits);
  state_ = State::gauge;
}

int32_t FrameUnit::sample() const {
  return row_ < frame_.rows ? gauge_unit_.gauge().apply(frame_.read(row_, channel_)) : 0;
}

int32_t FrameUnit::log_power(uint64_t sum) const {
  return log2_unit(sum) + gauge_unit_.gauge().power_exponent();
}

void FrameUnit::tick() {
  out_.valid = false;
  switch (state_) {
    case State::idle:
      break;
    case State::gauge:
      if (gauge_unit_.busy()) return gauge_unit_.tick();
      if (job_ == Job::bands) return start_pass();
      state_ = State::square;
      break;
    case State::square:
      rising_ += static_cast<uint32_t>(sample() * sample());
      if (++row_ == frame_.rows) state_ = State::energy;
      break;
    case State::energy:
      out_ = {true, log_power(rising_)};
      state_ = State::idle;
      break;
    case State::correlate:
      correlate();
      break;
    case State::weigh:
      weigh();
      break;
  }
}

void FrameUnit::start_pass() {
  uint32_t bin = bin_;
  for (Correlator& lane : lanes_) lane = {.bin = ++bin, .phase = bin};
  row_ = lane_ = 0;
  state_ = State::correlate;
}

void FrameUnit::correlate() {
  const int32_t hann = 2048 - bank_.cosine[2 * row_ + 1];  // Q12
  const int32_t windowed = (sample() * hann + 2048) >> 12;
  for (Correlator& lane : lanes_) {
    lane.real += windowed * bank_.cosine[lane.phase];
    lane.imaginary += windowed * bank_.cosine[wrap(lane.phase + length() / 2)];
    lane.phase = wrap(lane.phase + 2 * lane.bin);
  }
  if (++row_ == length()) state_ = State::weigh;
}

void FrameUnit::weigh() {
  if (bin_ == bank_.band.size() || bank_.band[bin_] != band_) return close_band();
  if (lane_ == lanes_.size()) return start_pass();
  const int64_t real = lanes_[lane_].real >> 7;
  const int64_t imaginary = lanes_[lane_].imaginary >> 7;
  const auto power = static_cast<uint64_t>(real * real + imaginary * imaginary);
  const uint64_t share = power * bank_.weight[bin_];
  rising_ += share;
  falling_ += power * 64 - share;
  ++lane_;
  ++bin_;
}

void FrameUnit::close_band() {
  out_ = {band_ > 0, std::max(log_power(falling_) - bank_.floor, 0) >> 4};
  falling_ = rising_;
  rising_ = 0;
  if (band_++ == bank_.bands) state_ = State::idle;
}

void FrameUnit::probe(Vcd& vcd, const std::string& block) const {
  vcd.probe(block, "frame_state", 3, [this] { return static_cast<uint64_t>(state_); });
  vcd.probe(block, "row", 11, [this] { return row_; });
  vcd.probe(block, "bin", 10, [this] { return bin_; });
  vcd.probe(block, "band_sum", 53, [this] { return rising_; });
}

int64_t FrameUnit::gates() const {
  constexpr int64_t kLane =
      2 * (multiplier_gates(14, 13) + accumulator_gates(32)) + accumulator_gates(10);
  constexpr int64_t kWeighing =
      multiplier_gates(24, 24) + multiplier_gates(47, 7) + 2 * accumulator_gates(53);
  return GaugeUnit::kGates + multiplier_gates(14, 13) + kWeighing + kLog2Gates +
         static_cast<int64_t>(lanes_.size()) * kLane;
}

}  // namespace radial::hw::sensor
