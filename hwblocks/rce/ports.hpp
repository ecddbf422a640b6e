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
  Metric metric = Metric::l2;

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

/// The first three take a vector. Each gives one Result, but `recognise` gives `ranks` of them.
enum class Operation : uint8_t {
  recognise,
  learn,
  load,      ///< makes the vector a neuron, whatever fires
  read,      ///< reads a unit back, with one byte of its centre
  end_pass,  ///< prunes, clears the counts, and reduces the radius of new neurons
  clear      ///< frees every unit, and sets the radius of new neurons to start_radius
};

struct Request {
  Operation operation = Operation::recognise;
  uint16_t ranks = 1;    ///< `recognise`: how many classes to report, best first; 0 acts as 1
  uint16_t label = 0;    ///< `learn`, `load`
  uint32_t radius = 0;   ///< `load`; radius_bits wide
  uint32_t unit = 0;     ///< `read`; below Shape::units
  uint32_t address = 0;  ///< `read`; below Shape::bytes
};

/// A field that the operation does not name is 0, as are those after `found` when it is false.
struct Result {
  Status status = Status::identified;  ///< `recognise`
  bool full = false;                   ///< `learn`, `load`: a unit was needed and none was free
  bool found = false;                  ///< a unit won, was taken, or is in use
  uint32_t unit = 0;
  uint16_t label = 0;     ///< `recognise`, `read`
  uint32_t radius = 0;    ///< `recognise`, `read`
  uint32_t distance = 0;  ///< `recognise`
  uint8_t centre = 0;     ///< `read`

  bool operator==(const Result&) const = default;
};

/// A write to the projection's memories.
struct Coefficient {
  enum class Kind : uint8_t { weight, bias, shift };
  Kind kind = Kind::weight;
  uint32_t output = 0;   ///< below Shape::bytes
  uint32_t feature = 0;  ///< `weight`; below Shape::features
  int32_t value = 0;     ///< its low 8, 32 or 5 bits are stored
};

/// What the NCU tells the units and the ANDU to do in one clock. In brackets: the clocks that each
/// takes on the paper's chip, counted from the one in which the first byte enters the FMU.
enum class Step : uint8_t {
  idle,        ///< [1, 2] also while waiting for the next beat
  accumulate,  ///< [3-130] add a beat to each distance; the vacant unit stores it
  fire,        ///< [131] compare distance and radius, and so find who contends
  // Recognition.
  enter,      ///< [132] units of the classes not yet reported become candidates
  search,     ///< [133-140] candidates drop out on kSearchBits of {silent, distance}, high first
  pick,       ///< [141] the ANDU takes the lowest candidate
  challenge,  ///< [142] rivals answer; the winner's class is marked as reported
  // Learning.
  match,   ///< [132] compare labels
  middle,  ///< [133] eq. 6: rim or middle zone
  core,    ///< [134] eq. 6: core zone
  count,   ///< [135]
  shrink,  ///< [136] eq. 7, or to 0 for Conflict::exclude
  floor,   ///< [137] no less than min_radius; not for Conflict::exclude, which takes:
  regrow,  ///< one clock for each bit of the radius, high first
  commit,  ///< [138] the vacant unit becomes a neuron unless the sample is covered
  // Housekeeping.
  read,
  prune,
  clear,
  report  ///< [143 or 139] fills the result register, which is read in the next clock
};

constexpr int kSearchBits = 3;

/// The NCU's broadcast register.
struct Command {
  Step step = Step::idle;
  uint32_t index = 0;   ///< `accumulate`: the beat. `search`: the digit. `regrow`: the bit.
  Beat beat{};          ///< `accumulate`
  uint32_t radius = 0;  ///< `commit`
  Request request;      ///< the one being served
};

}  // namespace radial::hw::rce
