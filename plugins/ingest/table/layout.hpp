// Finds the table in a log: its dialect, its header, and where the rows start.
#pragma once

#include <string>
#include <vector>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

struct Layout {
  Dialect dialect;
  bool grouped_digits = false;  ///< The other mark separates thousands.
  size_t width = 0;
  std::vector<std::string> names;  ///< One for each column, or none if there is no header.
  std::vector<std::string> units;  ///< Likewise, from a row of units.
  size_t header_line = 0;
  size_t first_line = 0;  ///< All above it is preamble.
  double rate = 0;        ///< Hz, if the preamble states it.
  Sample rows;            ///< The sound rows of the sample, each with `width` cells.
};

Layout find_layout(Sample sample, const Options& options, const Input& input);

/// "semicolon-separated, decimal commas, header on line 3".
std::string describe(const Layout& layout);

}  // namespace radial::table
