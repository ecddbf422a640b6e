// What a block took, and textbook sizes from which its gates are estimated.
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

// In NAND2 equivalents. Memories are counted apart, in bytes.
constexpr int64_t register_gates(int64_t bits) { return 6 * bits; }
constexpr int64_t adder_gates(int64_t bits) { return 6 * bits; }
constexpr int64_t accumulator_gates(int64_t bits) {
  return register_gates(bits) + adder_gates(bits);
}
constexpr int64_t multiplier_gates(int64_t left, int64_t right) { return 7 * left * right; }
constexpr int64_t shifter_gates(int64_t bits, int64_t stages) { return 3 * bits * stages; }

}  // namespace radial::hw::sensor
