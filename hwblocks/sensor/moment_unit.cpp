#include "hwblocks/sensor/moment_unit.hpp"

#include <algorithm>
#include <cstdlib>

namespace radial::hw::sensor {
namespace {

/// value / 2^exponent
int32_t quotient_by_logs(int64_t value, int32_t exponent) {
  if (value == 0) return 0;
  const int32_t size = exp2_unit(log2_unit(static_cast<uint64_t>(std::abs(value))) - exponent);
  return value < 0 ? -size : size;
}

}  // namespace

MomentUnit::MomentUnit(uint32_t chosen, std::vector<int32_t> zeros)
    : chosen_(chosen), zeros_(std::move(zeros)), channels_(zeros_.size()) {}

uint32_t MomentUnit::partners() const {
  return (chosen_ >> kCorrelations & 1) ? std::min(channel_, kPartners) : 0;
}

void MomentUnit::start(const WindowPort& port) {
  port_ = port;
  start_channel(0);
}

void MomentUnit::start_channel(uint32_t channel) {
  channel_ = channel;
  row_ = slot_ = 0;
  sums_ = {};
  gauge_unit_.start(port_, channel, kMomentBits);
  state_ = State::gauge;
}

void MomentUnit::tick() {
  out_.valid = false;
  switch (state_) {
    case State::idle:
      break;
    case State::gauge:
      if (gauge_unit_.busy()) return gauge_unit_.tick();
      channels_[channel_].gauge = gauge_unit_.gauge();
      state_ = State::sum;
      break;
    case State::sum:
      accumulate();
      break;
    case State::log_length:
      log_length_ = log2_unit(port_.rows);
      state_ = State::log_squares;
      break;
    case State::log_squares:
      channels_[channel_].log_squares = log2_unit(static_cast<uint64_t>(sums_.squares));
      state_ = State::emit;
      break;
    case State::emit:
      emit();
      break;
  }
}

void MomentUnit::accumulate() {
  const auto gauged = [this](uint32_t channel) -> int64_t {
    return channels_[channel].gauge.apply(port_.read(row_, channel));
  };
  const int64_t sample = gauged(channel_);
  const int64_t rounded_square = (sample * sample + 512) / 1024;
  sums_.squares += sample * sample;
  sums_.cubes += sample * rounded_square;
  sums_.fourths += rounded_square * rounded_square;
  sums_.crossings += row_ > 0 && sums_.below != (sample < 0);
  sums_.below = sample < 0;
  for (uint32_t lane = 0; lane < partners(); ++lane) {
    sums_.products[lane] += sample * gauged(channel_ - partners() + lane);
  }
  if (++row_ == port_.rows) state_ = State::log_length;
}

void MomentUnit::emit() {
  out_ = {(chosen_ >> std::min<uint32_t>(slot_, kCorrelations) & 1) != 0, feature()};
  if (slot_ == kDeviation) deviation_ = out_.data;
  if (++slot_ < kCorrelations + partners()) return;
  if (channel_ + 1 < port_.channels) return start_channel(channel_ + 1);
  state_ = State::idle;
}

int32_t MomentUnit::feature() const {
  const auto& [gauge, log_squares] = channels_[channel_];
  const int32_t mean = gauge.low * 256 + static_cast<int32_t>(gauge.mean_above_low);
  switch (slot_) {
    case kMean:
      return mean;
    case kDeviation: {
      const int32_t log_variance = log_squares + gauge.power_exponent() - log_length_;
      return sums_.squares == 0 ? 0 : exp2_unit((log_variance >> 1) + 8 * kOctave);
    }
    case kRms: {
      const int64_t level = mean - int64_t{zeros_[channel_]} * 256;
      const auto power = static_cast<uint64_t>(level * level + deviation_ * deviation_);
      return power == 0 ? 0 : exp2_unit(log2_unit(power) >> 1);
    }
    case kMinimum:
      return gauge.low;
    case kMaximum:
      return gauge.high;
    case kSkewness:
      return quotient_by_logs(sums_.cubes, ((3 * log_squares - log_length_) >> 1) - 22 * kOctave);
    case kLogKurtosis: {
      const int32_t log_fourths = log2_unit(static_cast<uint64_t>(sums_.fourths)) + 20 * kOctave;
      return sums_.fourths == 0 ? 0 : log_fourths + log_length_ - 2 * log_squares;
    }
    case kCrossings:
      return quotient_by_logs(sums_.crossings, log_length_ - 12 * kOctave);
    default: {
      const uint32_t lane = slot_ - kCorrelations;
      const int32_t log_both = log_squares + channels_[channel_ - partners() + lane].log_squares;
      return quotient_by_logs(sums_.products[lane], (log_both >> 1) - 12 * kOctave);
    }
  }
}

void MomentUnit::probe(Vcd& vcd) const {
  vcd.probe("moments", "state", 3, [this] { return static_cast<uint64_t>(state_); });
  vcd.probe("moments", "channel", 16, [this] { return channel_; });
  vcd.probe("moments", "row", 23, [this] { return row_; });
  vcd.probe("moments", "squares", 45, [this] { return static_cast<uint64_t>(sums_.squares); });
}

int64_t MomentUnit::gates() const {
  constexpr int64_t kLane = multiplier_gates(12, 13) + accumulator_gates(47);
  constexpr int64_t kPartner = kLane + 2 * shifter_gates(24, 5) + register_gates(63);
  const auto lanes = static_cast<int64_t>(std::min<size_t>(zeros_.size() - 1, kPartners));
  return GaugeUnit::kGates + 3 * kLane + ((chosen_ >> kCorrelations & 1) ? lanes * kPartner : 0) +
         multiplier_gates(31, 31) + kLog2Gates + kExp2Gates + 4 * accumulator_gates(23);
}

}  // namespace radial::hw::sensor
