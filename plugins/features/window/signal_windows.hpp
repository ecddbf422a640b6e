// The window node's stage for signals.
#pragma once

#include <radial/node.hpp>

#include "plugins/features/window/framer.hpp"

namespace radial::features {

class SignalWindows {
 public:
  /// Declares its parameters on `node`. `size` and `hop` are the node's own, in samples.
  SignalWindows(Node* node, const Param<int>& size, const Param<int>& hop)
      : node_(node), size_(size), hop_(hop) {}

  /// Throws UsageError if the parameters contradict each other.
  void check() const;

  void use_hardware(hw::Vcd* trace);

  /// Returns the format of the windows.
  Format negotiate(const Format& codes, bool hardware);
  Framer* framer() { return framer_ ? &*framer_ : nullptr; }

  /// A warning, if most windows mixed labels or some input was too short for one.
  std::optional<std::string> left_out() const;
  void report(Report& report, double clock_hz) const;

 private:
  radial_window shape_for(const Format& codes) const;

  Node* node_;
  const Param<int>& size_;
  const Param<int>& hop_;
  Param<double> seconds_{node_,
                         "seconds",
                         std::nullopt,
                         "A window's length in time, in place of size",
                         {.min = 0, .unit = "s"}};
  Param<double> hop_seconds_{node_,
                             "hop-seconds",
                             std::nullopt,
                             "The hop in time, in place of hop",
                             {.min = 0, .unit = "s"}};
  Param<bool> whole_{node_, "whole", std::nullopt,
                     "One window a recording; the default at audio rates if no length is given"};

  radial_window shape_{};
  BlockCutter block_cutter_;
  std::optional<ClockedCutter> clocked_cutter_;
  WindowCounts counts_;
  std::optional<Framer> framer_;
};

}  // namespace radial::features
