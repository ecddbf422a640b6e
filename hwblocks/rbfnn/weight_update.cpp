#include "hwblocks/rbfnn/weight_update.hpp"

#include <algorithm>
#include <string>

namespace radial::hw::rbfnn {
namespace {

int16_t saturate(int64_t value) {
  return int16_t(std::clamp<int64_t>(value, -kMaxWeight, kMaxWeight));
}

}  // namespace

void WeightUpdate::tick(const In& in) {
  if (tw()) {
    latch();
  } else if (multipliers_.busy()) {
    multipliers_.count_pulses(step_);
  } else if (in.lesson.valid) {
    start(in.lesson.data);
  }
  if (in.write.valid) weights_[in.write.data.synapse] = in.write.data.weight;
}

void WeightUpdate::start(const Lesson& lesson) {
  const int64_t error = lesson.target - lesson.output;  // 17 bits
  step_.fill(saturate(error << lesson.rate));
  multipliers_.start(lesson.pulses);
}

void WeightUpdate::latch() {
  for (int j = 0; j < shape_.synapses(); ++j) {
    weights_[j] = saturate(weights_[j] + multipliers_.product(j));
  }
  multipliers_.stop();
}

void WeightUpdate::probe(Vcd& vcd) const {
  vcd.probe("update", "rate_times_error", 16, [this] { return uint16_t(step_[0]); });
  vcd.probe("update", "Tf", 1, [this] { return multipliers_.busy(); });
  vcd.probe("update", "Tw", 1, [this] { return tw(); });
  for (int j = 0; j < shape_.synapses(); ++j) {
    const std::string suffix = j < shape_.units ? std::to_string(j) : "_bias";
    vcd.probe("update", "R" + suffix, 1, [this, j] { return multipliers_.pulse_in(j); });
    vcd.probe("update", "product" + suffix, 1,
              [this, j] { return multipliers_.pulse_out(j, step_[j]); });
    vcd.probe("update", "dW" + suffix, 16, [this, j] { return uint16_t(multipliers_.product(j)); });
    vcd.probe("update", "W" + suffix, 16, [this, j] { return uint16_t(weights_[j]); });
  }
}

}  // namespace radial::hw::rbfnn
