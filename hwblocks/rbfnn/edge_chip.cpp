#include "hwblocks/rbfnn/edge_chip.hpp"

#include <utility>

namespace radial::hw::rbfnn {

void EdgeChip::Counters::operator+=(const Counters& more) {
  scored += more.scored;
  skipped += more.skipped;
  stalled_cycles += more.stalled_cycles;
  sweep_cycles += more.sweep_cycles;
}

// The core holds a window in each lane and one in its hidden layer, so the FIFO never fills.
EdgeChip::EdgeChip(Config config)
    : config_(std::move(config)),
      core_(config_.shape, config_.lanes),
      positions_(config_.lanes + 2) {}

void EdgeChip::start_frame(FrameSize size) {
  counters_ = {};
  input_.emplace(config_.input, size);
  if (config_.hysteresis) hysteresis_.emplace(size, config_.low, config_.high);
}

}  // namespace radial::hw::rbfnn
