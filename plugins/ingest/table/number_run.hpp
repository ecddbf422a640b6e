// The quick way through a line: a run of cells that hold nothing but numbers.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace radial::table {

/// The bytes past the end of its text that read_number_run may look at.
inline constexpr ptrdiff_t kNumberRunReach = 64;

struct NumberRun {
  size_t count;
  const char* rest;  ///< Just past the delimiter or line end that follows them.
};

/// Reads cells until `values` is full, or one is no bare, finite number. A delimiter of ' ' stands
/// for any run of them. A line end follows `text`.
NumberRun read_number_run(std::string_view text, char delimiter, char decimal,
                          std::span<double> values);

}  // namespace radial::table
