// When two labels name one class.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <radial/symbol.hpp>
#include <string>

namespace radial {

/// The same for all spellings of a class. pandas and NumPy write 7 as 7.0 or 7.000e+00 once a
/// column has passed through floats; any other difference, as in 007, is meant.
inline Symbol class_key(Symbol label) {
  constexpr double kExactWholes = 1e15;
  const std::string_view text = label.text();
  const char* end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  const bool whole = error == std::errc() && stop == end && value == std::floor(value) &&
                     std::abs(value) < kExactWholes;
  const size_t point = text.find('.');
  if (!whole || point == text.npos || (point > 1 && text.front() == '0')) return label;
  return Symbol(std::to_string(static_cast<int64_t>(value)));
}

}  // namespace radial
