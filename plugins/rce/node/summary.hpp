// What the node says when it has learned.
#pragma once

#include <radial/report.hpp>

#include "plugins/rce/node/state.hpp"
#include "plugins/rce/training/validation.hpp"

namespace radial::rce {

struct Summary {
  bool taught = false;  ///< else trained afresh
  size_t labelled_rows = 0;
  size_t kept_rows = 0;
  Validation validation;

  void report(const State& state, Report& report) const;
};

}  // namespace radial::rce
