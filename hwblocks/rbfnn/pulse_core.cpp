#include "hwblocks/rbfnn/pulse_core.hpp"

#include <string>

namespace radial::hw::rbfnn {

void PulseCore::probe(Vcd& vcd, const Parameters& parameters) const {
  const PulseMultipliers& lane = lanes_.front();
  vcd.probe("core", "timer", shape_.frame_bits, [&lane] { return lane.timer(); });
  for (int j = 0; j < shape_.synapses(); ++j) {
    const std::string suffix = j < shape_.units ? std::to_string(j) : "_bias";
    vcd.probe("core", "R" + suffix, 1, [&lane, j] { return lane.pulse_in(j); });
    vcd.probe("core", "phase" + suffix, kPhaseBits, [&lane, j] { return lane.phase(j); });
    vcd.probe("core", "product" + suffix, 1,
              [&lane, &parameters, j] { return lane.pulse_out(j, parameters.weights[j]); });
  }
  vcd.probe("core", "y", 16, [&lane] { return uint16_t(lane.sum()); });
  vcd.probe("core", "out_valid", 1, [this] { return out_valid(); });
}

}  // namespace radial::hw::rbfnn
