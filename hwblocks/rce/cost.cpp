#include "hwblocks/rce/cost.hpp"

#include "hwblocks/common/gates.hpp"

namespace radial::hw::rce {
namespace {

constexpr int64_t kControlGates = 5800;

/// The part of a unit that its shape decides.
int64_t datapath_gates(const Shape& shape) {
  const int64_t distance = distance_bits(shape.metric, shape.bytes);
  const int64_t gap = 2 * adder_gates(8);
  // A squarer needs half of a multiplier's cells.
  const int64_t square = shape.metric == Metric::l2 ? multiplier_gates(8, 8) / 2 : 0;
  const int64_t lane_adder = adder_gates(distance_bits(shape.metric, shape.lanes));
  const int64_t accumulator_and_comparator = accumulator_gates(distance) + adder_gates(distance);
  return shape.lanes * (gap + square) + (shape.lanes - 1) * lane_adder + accumulator_and_comparator;
}

/// An 8 x 16 multiplier, a 32-bit accumulator, a shifter down to one byte, and that byte.
constexpr int64_t kMacGates = multiplier_gates(8, 16) + accumulator_gates(32) +
                              multiplexer_gates(32 + 16 + 3 * 8) + register_gates(8);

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
