// What a chip would cost: its memory exactly, and its gates as an estimate.
#pragma once

#include <cstdint>

#include "hwblocks/rce/ports.hpp"

namespace radial::hw::rce {

/// The gates of one unit in the paper's Table 3, by what the unit can learn. A unit that only
/// recognises is given the smallest, DDA's.
constexpr int64_t kZonedUnitGates = 1500;
constexpr int64_t kHplUnitGates = 1320;
constexpr int64_t kPlainUnitGates = 1210;

/// NAND2 equivalents, memory left out as in the paper. For its shape (128 bytes, one lane, L2) this
/// is the line that fits Table 3, 5.8 K + units x unit_gates. Other shapes, and the projection, add
/// or remove adders, multipliers and registers at textbook sizes.
int64_t estimated_gates(const Shape& shape, int64_t unit_gates);

/// Centres and the projection's coefficients.
int64_t memory_bytes(const Shape& shape);

}  // namespace radial::hw::rce
