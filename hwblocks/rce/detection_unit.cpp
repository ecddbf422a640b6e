#include "hwblocks/rce/detection_unit.hpp"

#include <algorithm>

namespace radial::hw::rce {
namespace {

/// A priority encoder: the lowest unit whose flag has this value, or the number of units.
uint32_t lowest_unit(const std::vector<uint8_t>& flags, uint8_t value) {
  return std::ranges::find(flags, value) - flags.begin();
}

}  // namespace

void DetectionUnit::tick(const Command& command, const NeuronUnits& units,
                         const Settings& settings) {
  const NeuronUnits::Registers& q = units.registers();
  switch (command.step) {
    case Step::pick:
      return pick(q);
    case Step::challenge:
      return challenge(q, settings.margin);
    case Step::count:
      covered_ = lowest_unit(settings.rule.any_class_covers ? q.fired : q.ally, 1) < shape_.units;
      return;
    case Step::commit:
      finding_ = {.full = !covered_ && vacancy_ == shape_.units};
      if (!covered_ && !finding_.full) finding_ = {.found = true, .unit = vacancy_};
      return;
    case Step::read:
      return read(command.request, units);
    case Step::prune:
    case Step::clear:
      finding_ = {};
      return;
    case Step::report:
      vacancy_ = lowest_unit(q.used, 0);
      covered_ = false;
      return;
    default:
      return;
  }
}

void DetectionUnit::pick(const NeuronUnits::Registers& units) {
  const uint32_t unit = lowest_unit(units.candidate, 1);
  finding_ = {.status = Status::unknown};
  if (unit == shape_.units) return;
  finding_ = {.status = units.fired[unit] != 0 ? Status::identified : Status::unknown,
              .found = true,
              .unit = unit,
              .label = units.label[unit],
              .radius = units.radius[unit],
              .distance = units.distance[unit]};
}

void DetectionUnit::challenge(const NeuronUnits::Registers& units, uint32_t margin) {
  const uint32_t limit = finding_.distance + margin;
  uint8_t rivals = 0;
  for (size_t u = 0; u < shape_.units; ++u) {
    rivals |= units.contends[u] & (units.label[u] != finding_.label) & (units.distance[u] <= limit);
  }
  if (rivals != 0 && finding_.status == Status::identified) finding_.status = Status::uncertain;
}

void DetectionUnit::read(const Request& request, const NeuronUnits& units) {
  const NeuronUnits::Registers& q = units.registers();
  finding_ = {};
  if (q.used[request.unit] == 0) return;
  finding_ = {.found = true,
              .unit = request.unit,
              .label = q.label[request.unit],
              .radius = q.radius[request.unit],
              .centre = units.centre(request.unit, request.address)};
}

}  // namespace radial::hw::rce
