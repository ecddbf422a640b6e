// The lines above a table that programs write by a rule, and what they say.
#pragma once

#include <string_view>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

struct Preamble {
  char delimiter = 0;  ///< From Excel's "sep=;".
  double rate = 0;     ///< Hz, from LabVIEW's Delta_X.
};

/// Removes those lines from the sample: some of them would pass for rows.
Preamble strip_preamble(Sample& sample);

constexpr bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
}

}  // namespace radial::table
