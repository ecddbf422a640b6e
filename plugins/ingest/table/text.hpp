// Small operations on the text of cells and names.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>
#include "plugins/common/ascii.hpp"

namespace radial::table {

using namespace ascii;

/// Any byte of a name, in any script.
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c) || !is_ascii(c); }

/// Without the blanks and no-break spaces at either end.
constexpr std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  if (!text.empty() && text.front() > ' ' && text.back() > ' ' && is_ascii(text.front()) &&
      is_ascii(text.back()))
    return text;
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

/// Orders words, with those that differ only in letter case as equals.
struct BeforeInAnyCase {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const {
    return std::ranges::lexicographical_compare(a, b, {}, to_lower, to_lower);
  }
};

std::string lower_case(std::string_view text);

/// The words of a name, in lower case: "elapsedTime_2 (ms)" has elapsed, time, 2 and ms.
std::vector<std::string> words_of(std::string_view name);

/// A name without the unit in brackets at its end.
std::string_view without_unit(std::string_view name);

bool is_utf8(std::string_view text);

/// For a message: in quotes, cut if long, with anything unprintable escaped.
std::string shown(std::string_view text);

/// For a message: the first few, with commas between.
std::string listed(const std::vector<std::string>& names);

}  // namespace radial::table
