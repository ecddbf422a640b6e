// What the rows of a sample look like, so that they can be told from the lines around them.
#pragma once

#include <vector>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

struct Shape {
  size_t width = 0;  ///< The cell count that most values lie under.
  std::vector<bool> holds_values;

  static Shape of(const Sample& sample);

  /// Whether it is a sound row.
  bool fits(const SampleLine& line) const;
  /// Whether its words are those of other, sound rows, which makes it a row even without its
  /// numbers.
  bool resembles_rows(const SampleLine& line, const Sample& sample) const;
};

}  // namespace radial::table
