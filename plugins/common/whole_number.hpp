// Whole numbers that have passed through floats.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace radial {

/// "7" for 7.0 or 7.000e+00, as pandas and NumPy may write it. Nothing for any other text: a
/// difference such as that of 007 is meant.
inline std::optional<std::string> respelled_whole(std::string_view text) {
  constexpr double kExactWholes = 1e15;
  const size_t point = text.find('.');
  if (point == text.npos || (point > 1 && text.front() == '0')) return std::nullopt;
  const char* end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  const bool whole = error == std::errc() && stop == end && value == std::floor(value) &&
                     std::abs(value) < kExactWholes;
  return whole ? std::optional(std::to_string(static_cast<int64_t>(value))) : std::nullopt;
}

}  // namespace radial
