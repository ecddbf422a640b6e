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

// "18-24", "45+" and "2nd" name categories.
bool is_band_or_rank(std::string_view text) {
  const std::string_view rest =
      text.substr(std::min(text.find_first_not_of("0123456789"), text.size()));
  if (rest.size() == text.size() || rest.empty()) return false;
  if (rest == "st") return text.ends_with("1st") && !text.ends_with("11st");  // Else it is stones.
  return is_one_of(rest, {"+", "nd", "rd", "th"}) ||
         (rest.size() > 1 && rest[0] == '-' && std::ranges::all_of(rest.substr(1), is_digit));
}

bool is_odd_number(std::string_view text) {
  constexpr std::string_view kAroundDigits = ".,+-()'$%*<>~ ";
  constexpr ptrdiff_t kLongestSign = 3;  // The bytes of a currency sign or a narrow space.
  const bool full_width = text >= "\uFF10" && text < "\uFF1A";
  if (full_width || text.starts_with("0x")) return true;
  const auto digits = std::ranges::count_if(text, is_digit);
  const auto foreign = std::ssize(text) - std::ranges::count_if(text, is_ascii);
  const auto around = std::ranges::count_if(
      text, [&](char c) { return kAroundDigits.find(c) != kAroundDigits.npos; });
  return digits + foreign + around == std::ssize(text) && digits > (foreign > 0 ? 1 : 0) &&
         foreign <= kLongestSign * (1 + digits / 4);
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

std::optional<double> parse_grouped(std::string_view text, char decimal) {
  constexpr size_t kLongest = 64;
  if (text.size() > kLongest) return std::nullopt;
  const std::string_view separators[] = {decimal == '.' ? "," : ".", " ", "\u00A0", "\u202F"};
  const size_t first = text.find_first_not_of("+-");
  size_t end = std::min(text.find(decimal), text.size());
  if (first >= end || end - first < 5 || text[first] == '0') return std::nullopt;
  std::string plain(text);
  for (const std::string_view separator : separators) {
    while (end > first + 3 && text.substr(0, end - 3).ends_with(separator) &&
           std::ranges::all_of(text.substr(end - 3, 3), is_digit)) {
      end -= 3 + separator.size();
      plain.erase(end, separator.size());
    }
  }
  return end > first && end - first <= 3 ? parse_number(plain, decimal) : std::nullopt;
}

std::optional<double> parse_flag(std::string_view text) {
  if (is_one_of(text, {"true", "yes"})) return 1;
  if (is_one_of(text, {"false", "no"})) return 0;
  return std::nullopt;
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

bool MissingMarks::has_word(std::string_view text, bool among_numbers) const {
  return text.empty() || text == "?" || same_word(text, "nan") || same_word(text, "#n/a") ||
         (among_numbers && same_word(text, "na")) || is_one_of(text, texts_);
}

bool MissingMarks::has(double value) const {
  return std::ranges::find(numbers_, value) != numbers_.end();
}

CellKind kind_of(std::string_view text, const MissingMarks& missing) {
  if (text.empty()) return CellKind::empty;
  if (parse_number(text)) return CellKind::number;
  if (missing.has(text)) return CellKind::missing;
  if (is_band_or_rank(text)) return CellKind::text;
  if (parse_quantity(text, '.') || parse_quantity(text, ',')) return CellKind::number;
  if (std::ranges::none_of(text, is_digit) && is_ascii(text[0])) return CellKind::text;
  if (const auto stamp = leading_stamp(text)) {
    const std::string_view rest = trim(text.substr(stamp->length));
    if (rest.empty()) return CellKind::stamp;
    if (parse_quantity(rest, '.')) return CellKind::odd;
  }
  return is_odd_number(text) ? CellKind::odd : CellKind::text;
}

}  // namespace radial::table
