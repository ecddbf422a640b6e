#include "hwblocks/rce/control_unit.hpp"

#include <algorithm>

namespace radial::hw::rce {

ControlUnit::ControlUnit(const Shape& shape)
    : beats_(shape.beats()),
      top_digit_(distance_bits(shape.metric, shape.bytes) / kSearchBits),
      top_radius_bit_(radius_bits(shape.metric, shape.bytes) - 1) {}

bool ControlUnit::beat_ready() const {
  return next_beat_ != 0 || (command_.step == Step::kIdle && pending_.valid &&
                             pending_.data.operation <= Operation::kLoad);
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
    command_.step = Step::kIdle;
    return;
  }
  command_.step = next_beat_ == 0 ? begin() : Step::kAccumulate;
  command_.index = next_beat_;
  command_.beat = beat.data;
  next_beat_ = next_beat_ + 1 == beats_ ? 0 : next_beat_ + 1;
}

Step ControlUnit::begin() {
  command_.request = pending_.data;
  pending_.valid = false;
  switch (command_.request.operation) {
    case Operation::kRead:
      return Step::kRead;
    case Operation::kEndPass:
      return Step::kPrune;
    case Operation::kClear:
      return Step::kClear;
    default:
      return Step::kAccumulate;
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
    case Step::kIdle:
      return pending_.valid ? begin() : Step::kIdle;
    case Step::kAccumulate:
      command_.radius = request.operation == Operation::kLoad ? request.radius : new_radius_;
      return request.operation == Operation::kLoad ? Step::kCommit : Step::kFire;
    case Step::kFire:
      return request.operation == Operation::kLearn ? Step::kMatch : Step::kEnter;
    case Step::kEnter:
      command_.index = top_digit_;
      return Step::kSearch;
    case Step::kSearch:
      return count_down(Step::kSearch, Step::kPick);
    case Step::kPick:
      return Step::kChallenge;
    case Step::kMatch:
      return Step::kMiddle;
    case Step::kMiddle:
      return Step::kCore;
    case Step::kCore:
      return Step::kCount;
    case Step::kCount:
      return Step::kShrink;
    case Step::kShrink:
      command_.index = top_radius_bit_;
      return rule.conflict == Conflict::kExclude ? Step::kRegrow : Step::kFloor;
    case Step::kFloor:
      return Step::kCommit;
    case Step::kRegrow:
      return count_down(Step::kRegrow, Step::kCommit);
    case Step::kPrune:
      new_radius_ = std::max(reduced(new_radius_, rule.alpha), rule.min_radius);
      return Step::kReport;
    case Step::kClear:
      new_radius_ = rule.start_radius;
      return Step::kReport;
    case Step::kChallenge:
    case Step::kCommit:
    case Step::kRead:
      return Step::kReport;
    case Step::kReport:
      break;
  }
  if (result_.valid) return Step::kReport;
  result_ = {true, finding};
  if (request.operation != Operation::kRecognise || request.ranks <= 1) return Step::kIdle;
  --request.ranks;
  return Step::kEnter;
}

}  // namespace radial::hw::rce
