// What a lesson tells a compact model that it did not know.
#pragma once

#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

struct News {
  bool new_class = false;
  /// Old classes are wrong clearly more often than the model expects. If not, their errors are the
  /// overlap of the classes, and a neuron at each would take many rows from the right class.
  bool changed = false;
  /// Those that are unknown or of a new class; and the wrong ones after a change, or if most are.
  Rows rows;
};

News news_in(const Examples& lesson, const Model& model);

}  // namespace radial::rce
