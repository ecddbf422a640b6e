#include "hwblocks/sensor/spectrum_unit.hpp"

#include <algorithm>

namespace radial::hw::sensor {

SpectrumUnit::SpectrumUnit(FilterBank bank, SpectrumProgram program, uint32_t lanes)
    : program_(std::move(program)),
      frame_unit_(std::move(bank), lanes),
      totals_(frame_unit_.bank().bands) {}

void SpectrumUnit::start(const WindowPort& port) {
  port_ = port;
  start_channel(0);
}

bool SpectrumUnit::frame_fits(uint32_t frame) const {
  return frame * program_.hop + frame_unit_.length() <= port_.rows;
}

void SpectrumUnit::start_frame(State state, uint32_t frame) {
  const WindowPort rows{port_.codes + size_t{frame} * program_.hop * port_.channels,
                        std::min(port_.rows, frame_unit_.length()), port_.channels};
  frame_unit_.start(state == State::add ? FrameUnit::Job::bands : FrameUnit::Job::energy, rows,
                    channel_);
  frame_ = frame;
  band_ = 0;
  state_ = state;
}

void SpectrumUnit::start_channel(uint32_t channel) {
  channel_ = channel;
  first_ = last_ = 0;
  loudest_ = INT32_MIN;
  if (program_.trim > 0) return start_frame(State::find_end, 0);
  frame_ = 0;
  state_ = State::find_end;
}

uint32_t SpectrumUnit::first_frame_of(uint32_t step) const {
  return first_ + step * (last_ - first_ + 1) / program_.steps;
}

void SpectrumUnit::start_step(uint32_t step) {
  step_ = step;
  frames_added_ = 0;
  std::ranges::fill(totals_, 0);
  start_frame(State::add, first_frame_of(step));
}

void SpectrumUnit::tick() {
  const Stream<int32_t> level = frame_unit_.out();
  frame_unit_.tick();
  out_.valid = false;
  switch (state_) {
    case State::idle:
      break;
    case State::find_end:
      if (level.valid || program_.trim == 0) find_end(level.data);
      break;
    case State::find_start:
      if (level.valid) find_start(level.data);
      break;
    case State::add:
      add(level);
      break;
    case State::average:
      average();
      break;
    case State::transform:
      transform();
      break;
  }
}

/// Without trimming this only counts the frames, one a clock.
void SpectrumUnit::find_end(int32_t energy) {
  if (program_.trim == 0) {
    if (!frame_fits(last_ + 1)) return start_step(0);
    ++last_;
    return;
  }
  loudest_ = std::max(loudest_, energy);
  if (energy >= loudest_ - program_.trim) last_ = frame_;
  if (frame_fits(frame_ + 1)) return start_frame(State::find_end, frame_ + 1);
  start_frame(State::find_start, 0);
}

void SpectrumUnit::find_start(int32_t energy) {
  if (energy < loudest_ - program_.trim) return start_frame(State::find_start, frame_ + 1);
  first_ = frame_;
  start_step(0);
}

void SpectrumUnit::add(const Stream<int32_t>& level) {
  if (level.valid) totals_[band_++] += static_cast<uint32_t>(level.data);
  if (band_ < totals_.size()) return;
  ++frames_added_;
  if (frame_ + 1 < first_frame_of(step_ + 1)) return start_frame(State::add, frame_ + 1);
  band_ = 0;
  divider_.load(totals_[0], frames_added_);
  state_ = State::average;
}

void SpectrumUnit::average() {
  if (divider_.busy()) return divider_.tick();
  totals_[band_] = divider_.quotient();
  out_ = {program_.dct.empty(), static_cast<int32_t>(divider_.quotient())};
  if (++band_ < totals_.size()) return divider_.load(totals_[band_], frames_added_);
  if (program_.dct.empty()) return next_step();
  band_ = product_ = 0;
  sum_ = 0;
  state_ = State::transform;
}

void SpectrumUnit::transform() {
  sum_ += static_cast<int32_t>(totals_[band_]) * program_.dct[product_++];
  if (++band_ < totals_.size()) return;
  out_ = {true, sum_ >> 10};
  band_ = 0;
  sum_ = 0;
  if (product_ == program_.dct.size()) next_step();
}

void SpectrumUnit::next_step() {
  if (step_ + 1 < program_.steps) return start_step(step_ + 1);
  if (channel_ + 1 < port_.channels) return start_channel(channel_ + 1);
  state_ = State::idle;
}

void SpectrumUnit::probe(Vcd& vcd, const std::string& block) const {
  vcd.probe(block, "state", 3, [this] { return static_cast<uint64_t>(state_); });
  vcd.probe(block, "channel", 16, [this] { return channel_; });
  vcd.probe(block, "frame", 22, [this] { return frame_; });
  frame_unit_.probe(vcd, block);
}

int64_t SpectrumUnit::gates() const {
  const int64_t transform =
      program_.dct.empty() ? 0 : multiplier_gates(15, 13) + accumulator_gates(32);
  return frame_unit_.gates() + Divider::kGates + transform + 2 * multiplier_gates(22, 10) +
         6 * accumulator_gates(22);
}

int64_t SpectrumUnit::memory_bytes() const {
  const FilterBank& bank = frame_unit_.bank();
  return static_cast<int64_t>(2 * bank.cosine.size() + 2 * bank.band.size() +
                              2 * program_.dct.size() + 4 * totals_.size());
}

}  // namespace radial::hw::sensor
