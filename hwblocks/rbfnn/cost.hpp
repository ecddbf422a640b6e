// Logic area in NAND2 equivalents, estimated by counting flip-flops and adder cells. Memories are
// not included.
#pragma once

#include <cstdint>

#include "hwblocks/common/gates.hpp"
#include "hwblocks/rbfnn/formats.hpp"

namespace radial::hw::rbfnn {

constexpr int64_t gates(int64_t flip_flops, int64_t adder_cells) {
  return register_gates(flip_flops) + cell_gates(adder_cells);
}

/// A subtractor, a folded 8-bit squarer and its share of the adder tree.
inline constexpr int kSquaredDifferenceCells = 8 + 28 + 16;

/// With the registers for the centres, widths and weights.
inline int64_t core_gates(const Shape& shape, int lanes) {
  const int64_t unit = gates(8 * shape.inputs + 4 + 8, kSquaredDifferenceCells * shape.inputs);
  const int synapse_bits = kPhaseBits + shape.frame_bits;
  const int lane_bits = shape.synapses() * synapse_bits + shape.frame_bits + 16;
  return shape.units * unit + shape.synapses() * gates(16, 16) +
         lanes * gates(lane_bits, lane_bits);
}

/// Each filter has a window of registers and about as many adders.
inline int64_t input_stage_gates(int planes) {
  return gates(25 * 8, 25 * 16) + (planes - 1) * gates(9 * 15, 9 * 15);
}

/// Three row registers, and the logic that spreads an edge.
inline int64_t hysteresis_gates(int width) { return gates(3, 1) * width; }

/// What on-chip learning adds to the core: the K-means and weight update blocks.
inline int64_t learning_gates(const Shape& shape) {
  const int64_t cluster =
      gates(2 * 32 * shape.inputs + 24 + 5, kSquaredDifferenceCells * shape.inputs + 20);
  const int synapse_bits = kPhaseBits + 2 * shape.frame_bits;
  return shape.units * cluster + gates(0, 32 * shape.inputs + 24) +
         shape.synapses() * gates(synapse_bits, synapse_bits + 16);
}

}  // namespace radial::hw::rbfnn
