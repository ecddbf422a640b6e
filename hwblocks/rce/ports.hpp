// What the RCE processor is built with, and the words that cross its ports and its internal bus.
#pragma once

#include <array>
#include <cstdint>

#include "hwblocks/rce/formats.hpp"

namespace radial::hw::rce {

constexpr uint32_t kMaxLanes = 32;

/// Fixed when the chip is made. The defaults are the paper's chip.
struct Shape {
  uint32_t units = 128;
  uint32_t bytes = 128;   ///< in a neuron
  uint32_t lanes = 1;     ///< bytes a clock, at most kMaxLanes
  uint32_t features = 0;  ///< inputs of the projection; 0 builds none
  Metric metric = Metric::kL2;

  constexpr uint32_t beats() const { return (bytes + lanes - 1) / lanes; }
  bool operator==(const Shape&) const = default;
};

/// Registers that the host holds steady while the chip works.
struct Settings {
  Rule rule;
  uint32_t margin = 0;  ///< how much farther than the winner a rival may lie; distance_bits wide
  /// Every unit in use contends for a row, not only those that fire: the nearest wins, and its
  /// radius decides only the status.
  bool all_contend = false;
};

/// `lanes` bytes of a vector, in order. Lanes past the vector's end are ignored.
using Beat = std::array<uint8_t, kMaxLanes>;

/// The first three take a vector. Each gives one Result, but kRecognise gives `ranks` of them.
enum class Operation : uint8_t {
  kRecognise,
  kLearn,
  kLoad,     ///< makes the vector a neuron, whatever fires
  kRead,     ///< reads a unit back, with one byte of its centre
  kEndPass,  ///< prunes, clears the counts, and reduces the radius of new neurons
  kClear     ///< frees every unit, and sets the radius of new neurons to start_radius
};

struct Request {
  Operation operation = Operation::kRecognise;
  uint16_t ranks = 1;    ///< kRecognise: how many classes to report, best first; 0 acts as 1
  uint16_t label = 0;    ///< kLearn, kLoad
  uint32_t radius = 0;   ///< kLoad; radius_bits wide
  uint32_t unit = 0;     ///< kRead; below Shape::units
  uint32_t address = 0;  ///< kRead; below Shape::bytes
};

/// A field that the operation does not name is 0, as are those after `found` when it is false.
struct Result {
  Status status = Status::kIdentified;  ///< kRecognise
  bool full = false;                    ///< kLearn, kLoad: a unit was needed and none was free
  bool found = false;                   ///< a unit won, was taken, or is in use
  uint32_t unit = 0;
  uint16_t label = 0;     ///< kRecognise, kRead
  uint32_t radius = 0;    ///< kRecognise, kRead
  uint32_t distance = 0;  ///< kRecognise
  uint8_t centre = 0;     ///< kRead

  bool operator==(const Result&) const = default;
};

/// A write to the projection's memories.
struct Coefficient {
  enum class Kind : uint8_t { kWeight, kBias, kShift };
  Kind kind = Kind::kWeight;
  uint32_t output = 0;   ///< below Shape::bytes
  uint32_t feature = 0;  ///< kWeight; below Shape::features
  int32_t value = 0;     ///< its low 8, 32 or 5 bits are stored
};

/// What the NCU tells the units and the ANDU to do in one clock. In brackets: the clocks that each
/// takes on the paper's chip, counted from the one in which the first byte enters the FMU.
enum class Step : uint8_t {
  kIdle,        ///< [1, 2] also while waiting for the next beat
  kAccumulate,  ///< [3-130] add a beat to each distance; the vacant unit stores it
  kFire,        ///< [131] compare distance and radius, and so find who contends
  // Recognition.
  kEnter,      ///< [132] units of the classes not yet reported become candidates
  kSearch,     ///< [133-140] candidates drop out on kSearchBits of {silent, distance}, high first
  kPick,       ///< [141] the ANDU takes the lowest candidate
  kChallenge,  ///< [142] rivals answer; the winner's class is marked as reported
  // Learning.
  kMatch,   ///< [132] compare labels
  kMiddle,  ///< [133] eq. 6: rim or middle zone
  kCore,    ///< [134] eq. 6: core zone
  kCount,   ///< [135]
  kShrink,  ///< [136] eq. 7, or to 0 for Conflict::kExclude
  kFloor,   ///< [137] no less than min_radius; not for Conflict::kExclude, which takes:
  kRegrow,  ///< one clock for each bit of the radius, high first
  kCommit,  ///< [138] the vacant unit becomes a neuron unless the sample is covered
  // Housekeeping.
  kRead,
  kPrune,
  kClear,
  kReport  ///< [143 or 139] fills the result register, which is read in the next clock
};

constexpr int kSearchBits = 3;

/// The NCU's broadcast register.
struct Command {
  Step step = Step::kIdle;
  uint32_t index = 0;   ///< kAccumulate: the beat. kSearch: the digit. kRegrow: the bit.
  Beat beat{};          ///< kAccumulate
  uint32_t radius = 0;  ///< kCommit
  Request request;      ///< the one being served
};

}  // namespace radial::hw::rce
