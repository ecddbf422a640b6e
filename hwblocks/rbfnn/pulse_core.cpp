#include "hwblocks/rbfnn/pulse_core.hpp"

#include <string>

namespace radial::hw::rbfnn {

void PulseCore::exchange(const Weights& weights, bool load, bool unload) {
  const Pulses pulses = hidden_.pulses();
  for (size_t i = 0; i < lanes_.size(); ++i) {
    lanes_[i].tick(shape_, weights, load && i == next_ ? &pulses : nullptr, unload && i == oldest_);
  }
  if (load && ++next_ == lanes_.size()) next_ = 0;
  if (unload && ++oldest_ == lanes_.size()) oldest_ = 0;
}

void PulseCore::probe(Vcd& vcd, const Parameters& parameters) const {
  const PulseLane& lane = lanes_.front();
  vcd.probe("core", "timer", shape_.frame_bits, [&lane] { return lane.frame().timer(); });
  for (int j = 0; j < shape_.synapses(); ++j) {
    const std::string suffix = j < shape_.units ? std::to_string(j) : "_bias";
    vcd.probe("core", "R" + suffix, 1, [&lane, j] { return lane.frame().pulse(j); });
    vcd.probe("core", "phase" + suffix, kPhaseBits, [&lane, j] { return lane.synapse(j).phase(); });
    vcd.probe("core", "product" + suffix, 1, [&lane, &parameters, j] {
      return lane.synapse(j).carry(lane.frame().pulse(j), std::abs(parameters.weights[j]));
    });
  }
  vcd.probe("core", "y", 16, [&lane] { return uint16_t(lane.count()); });
  vcd.probe("core", "out_valid", 1, [this] { return out_valid(); });
}

}  // namespace radial::hw::rbfnn
