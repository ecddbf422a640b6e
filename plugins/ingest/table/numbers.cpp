#include "plugins/ingest/table/numbers.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "plugins/ingest/table/stamps.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr std::string_view kTypesetMinus = "\u2212";

// Reads a finite number and removes it from `text`.
std::optional<double> take_number(std::string_view& text, char decimal) {
  std::string_view digits = text;
  const bool typeset = digits.starts_with(kTypesetMinus);
  if (typeset || digits.starts_with('+')) {
    digits.remove_prefix(typeset ? kTypesetMinus.size() : 1);
    if (digits.starts_with('-')) return std::nullopt;
  }
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto [rest, error] = fast_float::from_chars_advanced(
      digits.data(), end, value, fast_float::parse_options(fast_float::general, decimal));
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  text = {rest, end};
  return typeset ? -value : value;
}

// "C", "%", "m/s^2" and "°/s" are units; the "x1F" of "0x1F" is not.
bool is_unit(std::string_view text) {
  constexpr size_t kLongest = 10;
  if (text.size() > kLongest || !(is_letter(text.front()) || text == "%")) return false;
  if (text.size() > 2 && is_digit(text.back())) text.remove_suffix(1);
  return !is_one_of(text.substr(0, 1), {"x", "e"}) && std::ranges::all_of(text, [](char c) {
    return is_letter(c) || c == '/' || c == '^' || c == '%';
  });
}

bool is_odd_number(std::string_view text) {
  constexpr std::string_view kFullWidthDigit = "\xEF\xBC";
  constexpr std::string_view kAroundDigits = ".,+-()'$%*<>~ ";
  if (text.starts_with("0x") || text.starts_with(kFullWidthDigit)) return true;
  const auto digits = std::ranges::count_if(text, is_digit);
  const auto signs = std::ranges::count_if(text, [](char c) { return !is_ascii(c); });
  return digits > 0 && signs <= 3 &&
         std::ranges::all_of(text,
                             [&](char c) {
                               return is_digit(c) || !is_ascii(c) ||
                                      kAroundDigits.find(c) != kAroundDigits.npos;
                             }) &&
         (signs == 0 || digits > 1);
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal) {
  const auto value = take_number(text, decimal);
  return text.empty() ? value : std::nullopt;
}

std::optional<Quantity> parse_quantity(std::string_view text, char decimal) {
  Quantity quantity;
  if (const size_t mark = text.find_first_of(":="); mark != text.npos && is_letter(text[0])) {
    quantity.name = trim(text.substr(0, mark));
    text = trim(text.substr(mark + 1));
  }
  const auto value = take_number(text, decimal);
  quantity.unit = trim(text);
  if (!value || !(quantity.unit.empty() || is_unit(quantity.unit))) return std::nullopt;
  quantity.value = *value;
  return quantity;
}

std::optional<std::string> ungrouped(std::string_view text, char decimal) {
  const char separator = decimal == '.' ? ',' : '.';
  const size_t whole = std::min(text.find(decimal), text.size());
  const size_t first = text.find_first_not_of("+-");
  std::string plain(text);
  size_t end = whole;
  for (; end >= 4 && (text[end - 4] == separator || text[end - 4] == ' '); end -= 4) {
    plain.erase(end - 4, 1);
  }
  if (end == whole || end <= first || end - first > 3 || text[first] == '0') return std::nullopt;
  return parse_number(plain, decimal) ? std::optional(plain) : std::nullopt;
}

MissingMarks::MissingMarks(const std::vector<std::string>& marks) {
  for (const std::string& mark : marks) {
    if (const auto number = parse_number(mark)) {
      numbers_.push_back(*number);
    } else {
      texts_.push_back(mark);
    }
  }
}

bool MissingMarks::has(std::string_view text) const {
  static constexpr std::string_view kCustomary[] = {
      "",          "?",   "nan",     "na",      "n/a",  "null",  "none",
      "-",         "--",  "-nan",    "inf",     "-inf", "+inf",  "infinity",
      "-infinity", "ovf", "#div/0!", "#value!", "#n/a", "#num!", "#ref!"};
  return is_one_of(text, kCustomary) || is_one_of(text, texts_);
}

bool MissingMarks::has(double value) const {
  return std::ranges::find(numbers_, value) != numbers_.end();
}

CellKind kind_of(std::string_view text, const MissingMarks& missing) {
  if (text.empty()) return CellKind::empty;
  if (parse_number(text)) return CellKind::number;
  if (missing.has(text)) return CellKind::missing;
  if (parse_quantity(text, '.') || parse_quantity(text, ',')) return CellKind::number;
  if (std::ranges::none_of(text, is_digit) && is_ascii(text[0])) return CellKind::text;
  if (parse_stamp(text)) return CellKind::stamp;
  return is_odd_number(text) ? CellKind::odd : CellKind::text;
}

}  // namespace radial::table
