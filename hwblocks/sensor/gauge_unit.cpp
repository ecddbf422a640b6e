#include "hwblocks/sensor/gauge_unit.hpp"

#include <algorithm>

namespace radial::hw::sensor {

void GaugeUnit::start(const WindowPort& port, uint32_t channel, int bits) {
  port_ = port;
  channel_ = channel;
  bits_ = bits;
  state_ = State::scan;
  row_ = 0;
  sum_ = 0;
  gauge_ = {.low = INT16_MAX, .high = INT16_MIN};
}

void GaugeUnit::tick() {
  switch (state_) {
    case State::idle:
      break;
    case State::scan: {
      const int16_t sample = port_.read(row_, channel_);
      gauge_.low = std::min(gauge_.low, sample);
      gauge_.high = std::max(gauge_.high, sample);
      sum_ += sample;
      if (++row_ == port_.rows) state_ = State::load;
      break;
    }
    case State::load: {
      const auto span = static_cast<uint32_t>(gauge_.high - gauge_.low);
      gauge_.shift = bits_ - static_cast<int>(std::bit_width(span | 1));
      divider_.load(static_cast<uint64_t>(sum_ - int64_t{gauge_.low} * port_.rows) << 8,
                    port_.rows);
      state_ = State::divide;
      break;
    }
    case State::divide:
      divider_.tick();
      gauge_.mean_above_low = divider_.quotient();
      if (!divider_.busy()) state_ = State::idle;
      break;
  }
}

}  // namespace radial::hw::sensor
