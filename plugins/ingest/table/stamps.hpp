// Dates and times of day, as loggers write them.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace radial::table {

struct Stamp {
  /// Days since 1970 if the day comes before the month, and if it comes after. A date such as
  /// 25/12/2023 has only one reading; one such as 2023-12-25 has the same in both.
  std::array<std::optional<int>, 2> day;
  std::optional<double> seconds;  ///< Since midnight, less any offset from UTC.
  size_t length = 0;              ///< Of the text that was read.

  bool has_date() const { return day[0] || day[1]; }
};

/// Reads the date, the time of day, or both, at the start of `text`.
std::optional<Stamp> leading_stamp(std::string_view text);

/// The same, where nothing may follow.
std::optional<Stamp> parse_stamp(std::string_view text);

}  // namespace radial::table
