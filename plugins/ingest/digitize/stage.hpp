// The digitize node is two in one: it has a stage for rows and another for pictures.
#pragma once

#include <functional>
#include <radial/exportable.hpp>
#include <radial/record.hpp>
#include <radial/step.hpp>

#include "plugins/common/hardware_clock.hpp"

namespace radial::ingest {

/// The parts of the node that both stages use.
struct StageHost {
  Node* node;  ///< A stage declares its parameters here.
  const Input<Reals, Image>& in;
  Output<Codes, Image>& out;
  const BackendChoice& backend;
  HardwareClock& clock;
  std::function<void(std::string_view)> note;
  std::function<void(std::string_view)> warn;
};

/// Each method does the work of the node's method of that name.
class Stage {
 public:
  virtual ~Stage() = default;

  virtual void process(Step& step) = 0;
  virtual void flush(Step& /*step*/, bool /*fitting*/) {}
  virtual void finish() {}

  virtual void observe(Step& /*step*/) {}
  virtual void fit() {}
  virtual void save(Record& /*record*/) const {}

  virtual void export_c(CStage& stage) const = 0;
  virtual void report(Report& report) const = 0;
};

}  // namespace radial::ingest
