#include "plugins/ingest/table/text.hpp"

#include <fmt/format.h>

#include "plugins/ingest/table/decoder.hpp"

namespace radial::table {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name) {
    const bool continues = is_digit(c)
                               ? is_digit(previous)
                               : is_letter(previous) && !(is_upper(c) && is_lower(previous));
    if (is_digit(c) || is_letter(c)) {
      if (!continues) words.emplace_back();
      words.back() += to_lower(c);
    }
    previous = c;
  }
  return words;
}

std::string_view without_unit(std::string_view name) {
  return trim(name.substr(0, std::min(name.find_first_of("(["), name.find("（"))));
}

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return true;
  Decoder decoder("UTF-8");
  std::string decoded;
  return decoder.decode(text, decoded) && !decoder.in_mid_character();
}

std::string shown(std::string_view text) {
  constexpr size_t kLongest = 60;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string listed(const std::vector<std::string>& names) {
  constexpr size_t kFirst = 10;
  if (names.size() <= kFirst + 2) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{}, ... {}", fmt::join(names.begin(), names.begin() + kFirst, ", "),
                     names.back());
}

}  // namespace radial::table
