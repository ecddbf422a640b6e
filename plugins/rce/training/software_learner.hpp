// The software twin of the chip's learning: the same rule, and the same neurons in the same slots.
#pragma once

#include <span>
#include <vector>

#include "plugins/rce/bank.hpp"
#include "plugins/rce/model.hpp"

namespace radial::rce {

class SoftwareLearner {
 public:
  SoftwareLearner(const Network& start, const Rule& rule, size_t capacity);

  /// Returns false if the row needed a neuron and there was no room.
  bool learn(std::span<const uint8_t> row, Label label);
  void end_pass();
  Network network() const;

 private:
  void count_hit(size_t slot, uint32_t distance);
  void shrink(size_t slot, uint32_t distance);
  bool add(std::span<const uint8_t> centre, uint32_t radius, Label label);

  Rule rule_;
  size_t capacity_;
  uint32_t new_radius_;
  Network slots_;
  std::vector<uint8_t> used_;
  std::vector<uint8_t> counts_;
  Bank bank_;
  Bank::Workspace work_;
};

}  // namespace radial::rce
