#include "hwblocks/rbfnn/weight_update.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

namespace radial::hw::rbfnn {

void WeightUpdate::tick(const In& in) {
  if (tw()) {
    latch();
  } else if (frame_.busy()) {
    count_pulses();
  } else if (in.lesson.valid) {
    start(in.lesson.data);
  }
  if (in.write.valid) weights_[in.write.data.synapse] = in.write.data.weight;
}

void WeightUpdate::start(const Lesson& lesson) {
  const int error = lesson.output - lesson.target;  // 17 bits
  step_ = uint16_t(std::min<int64_t>(int64_t{std::abs(error)} << lesson.rate, kMaxWeight));
  lower_ = error > 0;
  frame_.start(lesson.pulses);
  multipliers_ = {};
  changes_ = {};
}

void WeightUpdate::count_pulses() {
  for (int first = 0; first < shape_.synapses(); first += kSynapseGroup) {
#pragma GCC unroll 1  // vectorise it instead
    for (int k = 0; k < kSynapseGroup; ++k) {
      const int j = first + k;
      const bool pulse = frame_.pulse(j);
      changes_[j] += uint16_t{multipliers_[j].carry(pulse, step_)};
      multipliers_[j].tick(pulse, step_);
    }
  }
  frame_.advance();
}

void WeightUpdate::latch() {
  for (int j = 0; j < shape_.synapses(); ++j) {
    const int weight = lower_ ? weights_[j] - changes_[j] : weights_[j] + changes_[j];
    weights_[j] = int16_t(std::clamp(weight, -kMaxWeight, kMaxWeight));
  }
  frame_.stop();
}

void WeightUpdate::probe(Vcd& vcd) const {
  vcd.probe("update", "rate_times_error", 16,
            [this] { return uint16_t(lower_ ? int{step_} : -step_); });
  vcd.probe("update", "Tf", 1, [this] { return frame_.busy(); });
  vcd.probe("update", "Tw", 1, [this] { return tw(); });
  for (int j = 0; j < shape_.synapses(); ++j) {
    const std::string suffix = j < shape_.units ? std::to_string(j) : "_bias";
    vcd.probe("update", "R" + suffix, 1, [this, j] { return frame_.pulse(j); });
    vcd.probe("update", "product" + suffix, 1,
              [this, j] { return multipliers_[j].carry(frame_.pulse(j), step_); });
    vcd.probe("update", "dW" + suffix, 8, [this, j] { return changes_[j]; });
    vcd.probe("update", "W" + suffix, 16, [this, j] { return uint16_t(weights_[j]); });
  }
}

}  // namespace radial::hw::rbfnn
