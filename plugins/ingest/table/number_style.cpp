#include "plugins/ingest/table/number_style.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace radial::table {
namespace {

constexpr char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

bool has_mark(std::string_view text, char mark) { return text.find(mark) != text.npos; }

// What one column shows of one mark.
struct Evidence {
  size_t decimals = 0;  // Cells where it can only be the decimal mark.
  bool grouped = false;
  const SampleLine* either = nullptr;  // The first cell like 1,234.
  bool hundreds = false;               // A cell like 980, which beside 1,234 suggests thousands.
};

Evidence weigh(const Sample& rows, size_t column, char mark) {
  Evidence evidence;
  for (const SampleLine& row : rows) {
    const auto& [text, kind, bare] = row.cells[column];
    if (kind != CellKind::number && kind != CellKind::odd) continue;
    if (!has_mark(text, mark)) {
      if (text.size() <= 4 && !has_mark(text, '.') && std::abs(bare.value_or(0)) >= 100) {
        evidence.hundreds = true;
      }
    } else if (kind == CellKind::odd) {
      if (!parse_grouped(text, mark)) continue;
      ++evidence.decimals;
      evidence.grouped = evidence.grouped || has_mark(text, other_mark(mark));
    } else if (!parse_grouped(text, other_mark(mark))) {
      ++evidence.decimals;
    } else if (evidence.either == nullptr) {
      evidence.either = &row;
    }
  }
  return evidence;
}

}  // namespace

NumberStyle find_number_style(const Sample& rows, Dialect dialect, const Input& input) {
  std::vector<Evidence> points;
  std::vector<Evidence> commas;
  ptrdiff_t lead_of_commas = 0;
  for (size_t column = 0; column < rows.front().cells.size(); ++column) {
    points.push_back(weigh(rows, column, '.'));
    commas.push_back(weigh(rows, column, ','));
    lead_of_commas += static_cast<ptrdiff_t>(commas.back().decimals - points.back().decimals);
  }
  NumberStyle style{lead_of_commas > 0 ? ',' : '.'};
  style.grouped = std::ranges::any_of(lead_of_commas > 0 ? commas : points, &Evidence::grouped);

  const auto refuse = [&](const Evidence& evidence, size_t column) {
    input.fail(evidence.either->number,
               fmt::format("the mark in {} may be for decimals or for thousands; set "
                           "decimal=comma or decimal=point",
                           evidence.either->cells[column].text));
  };
  for (size_t column = 0; column < points.size() && !style.grouped; ++column) {
    if (lead_of_commas == 0 && commas[column].either != nullptr) refuse(commas[column], column);
    const Evidence& own = (lead_of_commas > 0 ? commas : points)[column];
    const bool plain_csv = dialect.delimiter == ',' && style.decimal == '.';
    if (own.either != nullptr && own.decimals == 0 && own.hundreds && !plain_csv)
      refuse(own, column);
  }
  return style;
}

std::optional<Quantity> parse_styled(std::string_view text, NumberStyle style) {
  if (const auto quantity = parse_quantity(text, style.decimal)) return quantity;
  const char other = other_mark(style.decimal);
  if (const auto value = parse_grouped(text, style.decimal)) {
    const bool sure = style.grouped || !has_mark(text, other) || has_mark(text, style.decimal);
    return sure ? std::optional(Quantity{*value}) : std::nullopt;
  }
  return style.grouped ? std::nullopt : parse_quantity(text, other);
}

}  // namespace radial::table
