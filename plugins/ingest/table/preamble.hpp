// The lines above a table that programs write by a rule, and what they say.
#pragma once

#include <string_view>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

/// Removes those lines from the sample, since some would pass for rows, and fills in the options
/// that they settle. Returns the sample rate that they state, in Hz, or 0.
double take_preamble(Sample& sample, Options& options, const Input& input);

constexpr bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
}

}  // namespace radial::table
