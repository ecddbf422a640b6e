// The neuron units (NU) as one bank of register arrays. Every unit obeys the same command, and sees
// only its own registers and what the NCU and the ANDU broadcast. No step needs more than one
// multiplication a unit and lane, so the squarer, the zones and eq. 7 can share a multiplier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hwblocks/rce/ports.hpp"

namespace radial::hw::rce {

/// What the ANDU broadcasts to the units.
struct Feedback {
  uint32_t vacancy = 0;  ///< the lowest free unit, or Shape::units if there is none
  bool covered = false;  ///< the sample being learned needs no new neuron
  uint16_t winner_label = 0;
  uint8_t lowest_digit = 0;  ///< `search`; the only one that is not a register
};

class NeuronUnits {
 public:
  enum class Zone : uint8_t { rim, middle, core };

  /// One element a unit. Flags are bytes, which the compiler can vectorise.
  struct Registers {
    std::vector<uint8_t> used;
    std::vector<uint16_t> label;
    std::vector<uint32_t> radius;
    std::vector<uint8_t> count;  ///< the activation counter of Fig. 8
    std::vector<uint32_t> distance;
    std::vector<uint8_t> fired;
    std::vector<uint8_t> contends;  ///< its inverse is the `silent` bit of the search
    std::vector<uint8_t> candidate;
    std::vector<uint8_t> reported;
    std::vector<uint8_t> ally;      ///< fired on a sample of its own class
    std::vector<uint8_t> conflict;  ///< fired on a sample of another class
    std::vector<Zone> zone;
  };

  explicit NeuronUnits(const Shape& shape);

  const Registers& registers() const { return q_; }
  uint8_t centre(uint32_t unit, uint32_t address) const {
    return memory_[size_t{address} * shape_.units + unit];
  }

  /// The lowest value of one digit of {silent, distance} that a candidate shows: a wired OR of
  /// one-hot lines, then a priority encoder. All ones if there is no candidate.
  uint8_t lowest_digit(uint32_t digit) const;

  void tick(const Command& command, const Feedback& feedback, const Settings& settings);

 private:
  void accumulate(const Command& command, uint32_t vacancy);
  void fire(bool all_contend);
  void recognise(const Command& command, const Feedback& feedback);
  void count_activation(const Command& command, const Rule& rule);
  void decide_radius(const Command& command, const Rule& rule);
  void commit(const Command& command, uint32_t unit);
  void prune(uint8_t min_count);

  Shape shape_;
  Registers q_;
  std::vector<uint8_t> memory_;  ///< [address][unit]
};

}  // namespace radial::hw::rce
