#pragma once

#include <cstdint>
#include <functional>
#include <random>

namespace radial::rtl {

/// A C++ model, and someone who watches each of its clocks: the RTL, or a benchmark's recorder.
///
/// A Design (rce_design.hpp, rbfnn_designs.hpp) holds a model with the values of its steady ports,
/// and knows its pins: `hold` sets the steady ones, `drive` the others, and `compare` reads every
/// output.
template <class Design>
struct Clocked {
  Design design;
  std::function<void(const Design&, const typename Design::Inputs&)> before_edge;

  void tick(const typename Design::Inputs& in) {
    before_edge(design, in);
    design.tick(in);
  }
};

/// Seeded choices, the same on every platform.
class Dice {
 public:
  /// `stall_percent` is how often a sender has nothing, or a receiver is not ready.
  Dice(uint32_t seed, uint32_t stall_percent) : engine_(seed), stall_percent_(stall_percent) {}

  uint32_t below(uint32_t limit) { return engine_() % limit; }
  bool chance(uint32_t percent) { return below(100) < percent; }
  bool stalls() { return chance(stall_percent_); }

  /// From 0 to `most`, and often one of the two.
  uint32_t edgy(uint32_t most) { return chance(20) ? most * below(2) : below(most + 1); }

 private:
  std::mt19937 engine_;
  uint32_t stall_percent_;
};

}  // namespace radial::rtl
