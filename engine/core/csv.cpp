#include "radial/csv.hpp"

namespace radial {
namespace {

bool is_formula(std::string_view text) {
  if (text.size() < 2 || text.find_first_of("=+-@\t\r") != 0) return false;
  const bool is_signed = text[0] == '+' || text[0] == '-';
  return !is_signed || text.find_first_not_of("0123456789.", 1) != text.npos;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = is_formula(text) ? "'" : "";
  // Semicolons too, since a spreadsheet may be set to split on them.
  if (text.find_first_of(",;\"\n\r\t") == text.npos && !text.starts_with(' ') &&
      !text.ends_with(' ')) {
    return cell.append(text);
  }
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return '"' + cell + '"';
}

}  // namespace radial
