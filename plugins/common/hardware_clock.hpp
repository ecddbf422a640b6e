// The parameters that every clocked node has: `clock` and `trace`.
#pragma once

#include <memory>
#include <radial/files.hpp>
#include <radial/node.hpp>

#include "hwblocks/common/vcd.hpp"

namespace radial {

class HardwareClock {
 public:
  explicit HardwareClock(Node* node, double default_megahertz = 150)
      : megahertz_(node, "clock", default_megahertz, "The hardware's clock rate",
                   {.min = 1e-6, .max = 1e5, .unit = "MHz", .role = Role::runtime}),
        path_(node, "trace", std::nullopt, "A VCD file for the hardware's first million clocks",
              {.role = Role::runtime}) {}

  double hertz() const { return *megahertz_ * 1e6; }

  /// The trace to add probes to: null if none was asked for, or if it has been handed out.
  hw::Vcd* start_trace() {
    if (!path_.optional() || vcd_) return nullptr;
    file_ = std::make_unique<AtomicFile>(*path_);
    vcd_ = std::make_unique<hw::Vcd>(file_->stream(), hertz());
    return vcd_.get();
  }

  /// Call it from the node's finish().
  void finish() {
    if (file_) file_->commit();
  }

 private:
  Param<double> megahertz_;
  Param<Path> path_;
  std::unique_ptr<AtomicFile> file_;
  std::unique_ptr<hw::Vcd> vcd_;
};

}  // namespace radial
