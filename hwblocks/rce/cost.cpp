#include "hwblocks/rce/cost.hpp"

namespace radial::hw::rce {
namespace {

constexpr int64_t kControlGates = 5800;
constexpr int64_t kFullAdderGates = 6;
constexpr int64_t kFlipFlopGates = 6;
constexpr int64_t kMuxGates = 3;
constexpr int64_t kProductCellGates = kFullAdderGates + 1;

/// The part of a unit that its shape decides.
int64_t datapath_gates(const Shape& shape) {
  const int64_t distance = distance_bits(shape.metric, shape.bytes);
  const int64_t gap = 2 * 8 * kFullAdderGates;
  // A squarer needs half of a multiplier's cells.
  const int64_t square = shape.metric == Metric::kL2 ? 8 * 8 / 2 * kProductCellGates : 0;
  const int64_t lane_adder = distance_bits(shape.metric, shape.lanes) * kFullAdderGates;
  const int64_t accumulator_and_comparator = distance * (kFlipFlopGates + 2 * kFullAdderGates);
  return shape.lanes * (gap + square) + (shape.lanes - 1) * lane_adder + accumulator_and_comparator;
}

/// An 8 x 16 multiplier, a 32-bit accumulator, a shifter down to one byte, and that byte.
constexpr int64_t kMacGates = 8 * 16 * kProductCellGates + 32 * (kFullAdderGates + kFlipFlopGates) +
                              (32 + 16 + 3 * 8) * kMuxGates + 8 * kFlipFlopGates;

}  // namespace

int64_t estimated_gates(const Shape& shape, int64_t unit_gates) {
  const int64_t unit = unit_gates + datapath_gates(shape) - datapath_gates(Shape{});
  const int64_t projection = shape.features > 0 ? shape.bytes * kMacGates : 0;
  return kControlGates + shape.units * unit + projection;
}

int64_t memory_bytes(const Shape& shape) {
  constexpr int64_t kBiasAndShift = 5;
  const int64_t coefficients = shape.features > 0 ? shape.features + kBiasAndShift : 0;
  return shape.bytes * (shape.units + coefficients);
}

}  // namespace radial::hw::rce
