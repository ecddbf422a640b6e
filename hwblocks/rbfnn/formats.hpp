// The numbers of the pulse-mode network. A value is a count of pulses in a frame of Tf clocks.
#pragma once

#include <array>
#include <cstdint>

namespace radial::hw::rbfnn {

inline constexpr int kMaxInputs = 9;
inline constexpr int kMaxUnits = 32;
/// The simulator clocks this many synapses at once, so their arrays hold whole groups.
inline constexpr int kSynapseGroup = 8;
inline constexpr int kSynapseSlots = kMaxUnits + kSynapseGroup;
inline constexpr int kMaxFrameBits = 8;
inline constexpr int kPhaseBits = 15;
inline constexpr int kMaxWeight = (1 << kPhaseBits) - 1;

/// What is fixed when the chip is built.
struct Shape {
  int inputs = 9;      ///< 1 to kMaxInputs.
  int units = 4;       ///< 1 to kMaxUnits.
  int frame_bits = 8;  ///< Tf = 2^frame_bits; 4 to kMaxFrameBits.

  /// One for each unit, then the bias.
  int synapses() const { return units + 1; }
  int max_pulses() const { return (1 << frame_bits) - 1; }
};

/// Entries past the shape's size are zero in all of these.
using Sample = std::array<uint8_t, kMaxInputs>;
using Centres = std::array<Sample, kMaxUnits>;
using Widths = std::array<uint8_t, kMaxUnits>;       ///< 4 bits: a right shift of the distance.
using Pulses = std::array<uint8_t, kSynapseSlots>;   ///< 0 to Tf - 1.
using Weights = std::array<int16_t, kSynapseSlots>;  ///< Q0.15, within +-kMaxWeight.

/// What is learned.
struct Parameters {
  Centres centres{};
  Widths widths{};
  Weights weights{};
};

}  // namespace radial::hw::rbfnn
