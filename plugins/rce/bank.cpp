#include "plugins/rce/bank.hpp"

#include <algorithm>

namespace radial::rce {

Bank::Bank(const Network& network) {
  const size_t chunk = network.metric == Metric::l2 ? 4 : 8;
  layout_ = {network.metric, network.bytes,      chunk, round_up(network.bytes, chunk) / chunk,
             network.margin, network.all_contend};
  // Copies of the last neuron fill its group. They lose every tie, so they change no answer.
  for (size_t slot = 0; slot < round_up(network.size(), kGroup); ++slot) {
    const size_t neuron = std::min(slot, network.size() - 1);
    place(slot, network.centre(neuron), network.radii[neuron], network.labels[neuron]);
  }
}

void Bank::place(size_t slot, std::span<const uint8_t> centre, uint32_t radius, Label label) {
  const size_t chunk = layout_.chunk;
  const size_t padded_bytes = layout_.chunks * chunk;
  if (slot >= layout_.labels.size()) {
    const size_t slots = round_up(slot + 1, kGroup);
    layout_.centres.resize(slots * padded_bytes);
    layout_.norms.resize(slots);
    layout_.reaches.resize(slots, -1);
    layout_.labels.resize(slots);
  }
  uint8_t* lane = &layout_.centres[slot / kGroup * kGroup * padded_bytes + slot % kGroup * chunk];
  const int offset = layout_.metric == Metric::l2 ? 128 : 0;
  int32_t norm = 0;
  for (size_t i = 0; i < centre.size(); ++i) {
    const int value = centre[i] - offset;
    lane[(i & ~(chunk - 1)) * kGroup + (i & (chunk - 1))] = static_cast<uint8_t>(value);
    norm += value * (value + 256);
  }
  layout_.norms[slot] = norm;
  layout_.labels[slot] = label;
  set_radius(slot, radius);
}

void Bank::set_radius(size_t slot, uint32_t radius) {
  layout_.reaches[slot] = static_cast<int32_t>(hw::rce::reach(layout_.metric, radius));
}

}  // namespace radial::rce
