#include "plugins/rce/training/software_learner.hpp"

#include <algorithm>

namespace radial::rce {

using hw::rce::Conflict;

SoftwareLearner::SoftwareLearner(const Network& start, const Rule& rule, size_t capacity)
    : rule_(rule),
      capacity_(capacity),
      new_radius_(rule.start_radius),
      slots_(start.emptied()),
      bank_(slots_) {
  for (size_t n = 0; n < start.size(); ++n) add(start.centre(n), start.radii[n], start.labels[n]);
}

bool SoftwareLearner::learn(std::span<const uint8_t> row, Label label) {
  const std::span<const Key> keys = bank_.measure(row, work_);
  const auto fires = [](Key key) { return key < kSilent; };
  bool covered = false;
  for (auto key = keys.begin(); (key = std::find_if(key, keys.end(), fires)) != keys.end(); ++key) {
    const size_t slot = key - keys.begin();
    const bool ally = slots_.labels[slot] == label;
    covered |= ally || rule_.any_class_covers;
    if (ally) {
      count_hit(slot, *key);
    } else {
      shrink(slot, *key);
    }
  }
  return covered || add(row, new_radius_, label);
}

void SoftwareLearner::count_hit(size_t slot, uint32_t distance) {
  const double away = length(slots_.metric, distance);
  const int gain = away <= rule_.min_radius                            ? rule_.core_gain
                   : 2 * away <= slots_.radii[slot] + rule_.min_radius ? rule_.middle_gain
                                                                       : 1;
  counts_[slot] = std::min<int>(counts_[slot] + gain, rule_.max_count);
}

void SoftwareLearner::shrink(size_t slot, uint32_t distance) {
  uint32_t& radius = slots_.radii[slot];
  if (rule_.conflict == Conflict::reduce) {
    radius = std::max(hw::rce::reduced(radius, rule_.beta), rule_.min_radius);
  } else if (rule_.conflict == Conflict::exclude) {
    radius = static_cast<uint32_t>(length(slots_.metric, std::max(distance, 1U) - 1));
  }
  bank_.set_radius(slot, radius);
}

bool SoftwareLearner::add(std::span<const uint8_t> centre, uint32_t radius, Label label) {
  const size_t slot = std::find(used_.begin(), used_.end(), 0) - used_.begin();
  if (slot == capacity_) return false;
  if (slot == slots_.size()) {
    slots_.add(centre, radius, label);
    used_.push_back(1);
    counts_.push_back(0);
  } else {
    std::ranges::copy(centre, &slots_.centres[slot * slots_.bytes]);
    slots_.radii[slot] = radius;
    slots_.labels[slot] = label;
    used_[slot] = 1;
  }
  bank_.place(slot, centre, radius, label);
  return true;
}

void SoftwareLearner::end_pass() {
  for (size_t slot = 0; slot < slots_.size(); ++slot) {
    if (counts_[slot] < rule_.min_count) {
      used_[slot] = 0;
      bank_.silence(slot);
    }
    counts_[slot] = 0;
  }
  new_radius_ = std::max(hw::rce::reduced(new_radius_, rule_.alpha), rule_.min_radius);
}

Network SoftwareLearner::network() const {
  Network network = slots_.emptied();
  for (size_t slot = 0; slot < slots_.size(); ++slot) {
    if (used_[slot] != 0) network.add(slots_.centre(slot), slots_.radii[slot], slots_.labels[slot]);
  }
  return network;
}

}  // namespace radial::rce
