#pragma once

#include <verilated.h>

#include <memory>
#include <string>
#include <utility>

#include "tests/hwblocks/rtl/clocked.hpp"
#include "tests/hwblocks/rtl/pins.hpp"

namespace radial::rtl {

/// A Verilated design after one clock of reset. Whatever reset does not reach holds random bits.
template <class Rtl>
class Simulation {
 public:
  explicit Simulation(int seed) : rtl_(randomised(context_, seed)) {
    rtl_.rst_ni = 0;
    settle();
    edge();
    rtl_.rst_ni = 1;
  }

  Rtl& pins() { return rtl_; }
  void settle() { set_clock(0); }
  void edge() { set_clock(1); }

 private:
  static VerilatedContext* randomised(VerilatedContext& context, int seed) {
    context.threads(1);
    context.randReset(2);
    context.randSeed(seed);
    return &context;
  }

  void set_clock(int level) {
    rtl_.clk_i = level;
    rtl_.eval();
  }

  VerilatedContext context_;
  Rtl rtl_;
};

/// Gives the RTL the model's inputs on every clock, and throws Disagreement at the first output
/// that differs.
template <class Rtl, class Design>
Clocked<Design> in_lockstep(Design design, int seed = 1) {
  auto follow = [simulation = std::make_shared<Simulation<Rtl>>(seed), clock = 0](
                    const Design& model, const typename Design::Inputs& in) mutable {
    model.hold(simulation->pins());
    model.drive(simulation->pins(), in);
    simulation->settle();
    try {
      model.compare(simulation->pins());
    } catch (const Disagreement& disagreement) {
      throw Disagreement("clock " + std::to_string(clock) + ": " + disagreement.what());
    }
    simulation->edge();
    ++clock;
  };
  return {std::move(design), follow};
}

}  // namespace radial::rtl
