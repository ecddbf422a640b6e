#pragma once

#include <cstdint>

#include "hwblocks/common/vcd.hpp"

namespace radial::hw::sensor {

/// Counts the ticks of a block, and traces them if it has a Vcd.
struct Meter {
  int64_t cycles = 0;
  int64_t worst_latency = 0;
  Vcd* vcd = nullptr;

  void count_tick() {
    ++cycles;
    if (vcd) vcd->sample();
  }
  void note_latency(int64_t latency) {
    if (latency > worst_latency) worst_latency = latency;
  }
};

}  // namespace radial::hw::sensor
