// Textbook sizes, in NAND2 equivalents, from which the blocks' gates are estimated. Memories are
// counted apart, in bytes.
#pragma once

#include <cstdint>

namespace radial::hw {

constexpr int64_t register_gates(int64_t bits) { return 6 * bits; }
constexpr int64_t adder_gates(int64_t bits) { return 6 * bits; }
constexpr int64_t multiplexer_gates(int64_t bits) { return 3 * bits; }

/// Each is a full adder behind one gate, as in an array multiplier.
constexpr int64_t cell_gates(int64_t cells) { return adder_gates(cells) + cells; }

constexpr int64_t accumulator_gates(int64_t bits) {
  return register_gates(bits) + adder_gates(bits);
}
constexpr int64_t multiplier_gates(int64_t left, int64_t right) { return cell_gates(left * right); }
constexpr int64_t shifter_gates(int64_t bits, int64_t stages) {
  return multiplexer_gates(bits * stages);
}

}  // namespace radial::hw
