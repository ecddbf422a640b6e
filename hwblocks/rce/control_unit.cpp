#include "hwblocks/rce/control_unit.hpp"

#include <algorithm>

namespace radial::hw::rce {

ControlUnit::ControlUnit(const Shape& shape)
    : beats_(shape.beats()),
      top_digit_(distance_bits(shape.metric, shape.bytes) / kSearchBits),
      top_radius_bit_(radius_bits(shape.metric, shape.bytes) - 1) {}

bool ControlUnit::beat_ready() const {
  return next_beat_ != 0 || (command_.step == Step::idle && pending_.valid &&
                             pending_.data.operation <= Operation::load);
}

void ControlUnit::tick(const Stream<Request>& request, const Stream<Beat>& beat,
                       const Result& finding, bool result_ready, const Rule& rule) {
  const bool accept = request.valid && request_ready();
  const bool deliver = result_.valid && result_ready;
  if (beat_ready()) {
    take_beat(beat);
  } else {
    command_.step = advance(finding, rule);
  }
  if (accept) pending_ = request;
  if (deliver) result_.valid = false;
}

void ControlUnit::take_beat(const Stream<Beat>& beat) {
  if (!beat.valid) {
    command_.step = Step::idle;
    return;
  }
  command_.step = next_beat_ == 0 ? begin() : Step::accumulate;
  command_.index = next_beat_;
  command_.beat = beat.data;
  next_beat_ = next_beat_ + 1 == beats_ ? 0 : next_beat_ + 1;
}

Step ControlUnit::begin() {
  command_.request = pending_.data;
  pending_.valid = false;
  switch (command_.request.operation) {
    case Operation::read:
      return Step::read;
    case Operation::end_pass:
      return Step::prune;
    case Operation::clear:
      return Step::clear;
    default:
      return Step::accumulate;
  }
}

Step ControlUnit::count_down(Step again, Step then) {
  if (command_.index == 0) return then;
  --command_.index;
  return again;
}

Step ControlUnit::advance(const Result& finding, const Rule& rule) {
  Request& request = command_.request;
  switch (command_.step) {
    case Step::idle:
      return pending_.valid ? begin() : Step::idle;
    case Step::accumulate:
      command_.radius = request.operation == Operation::load ? request.radius : new_radius_;
      return request.operation == Operation::load ? Step::commit : Step::fire;
    case Step::fire:
      return request.operation == Operation::learn ? Step::match : Step::enter;
    case Step::enter:
      command_.index = top_digit_;
      return Step::search;
    case Step::search:
      return count_down(Step::search, Step::pick);
    case Step::pick:
      return Step::challenge;
    case Step::match:
      return Step::middle;
    case Step::middle:
      return Step::core;
    case Step::core:
      return Step::count;
    case Step::count:
      return Step::shrink;
    case Step::shrink:
      command_.index = top_radius_bit_;
      return rule.conflict == Conflict::exclude ? Step::regrow : Step::floor;
    case Step::floor:
      return Step::commit;
    case Step::regrow:
      return count_down(Step::regrow, Step::commit);
    case Step::prune:
      new_radius_ = std::max(reduced(new_radius_, rule.alpha), rule.min_radius);
      return Step::report;
    case Step::clear:
      new_radius_ = rule.start_radius;
      return Step::report;
    case Step::challenge:
    case Step::commit:
    case Step::read:
      return Step::report;
    case Step::report:
      break;
  }
  if (result_.valid) return Step::report;
  result_ = {true, finding};
  if (request.operation != Operation::recognise || request.ranks <= 1) return Step::idle;
  --request.ranks;
  return Step::enter;
}

}  // namespace radial::hw::rce
