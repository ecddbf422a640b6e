#include "engine/render/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"

namespace radial {
namespace {

size_t letters_in(std::string_view utf8) {
  return size_t(std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

}  // namespace

std::string aligned(const TextRows& rows, size_t indent) {
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], letters_in(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line(indent, ' ');
    for (size_t i = 0; i < row.size(); ++i) {
      line += row[i];
      if (i + 1 < row.size()) line.append(widths[i] - letters_in(row[i]) + 2, ' ');
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string markdown_table(const TextRows& rows) {
  std::string text;
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      text += "| ";
      for (const char letter : cell) text += letter == '|' ? "\\|" : std::string(1, letter);
      text += ' ';
    }
    text += "|\n";
    if (&row == rows.data())
      text += fmt::format("|{}|\n", join(std::vector<std::string_view>(row.size(), "---"), "|"));
  }
  return text;
}

std::optional<double> cell_number(const Cell& cell) {
  if (const auto* whole = std::get_if<int64_t>(&cell)) return double(*whole);
  if (const auto* real = std::get_if<double>(&cell)) return *real;
  return std::nullopt;
}

std::string cell_text(const Cell& cell) {
  if (const auto* real = std::get_if<double>(&cell)) return fmt::format("{:.6g}", *real);
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, cell);
}

std::string report_text(const Report& report, size_t indent) {
  TextRows figures;
  for (const Figure& figure : report.figures) {
    figures.push_back({figure.name, fmt::format("{} {}", cell_text(figure.value), figure.unit)});
  }
  std::string text = aligned(figures, indent);
  for (const Table& table : report.tables) {
    TextRows rows{table.columns};
    for (const std::vector<Cell>& cells : table.rows) {
      std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), cell_text);
    }
    text += fmt::format("{:{}}{}\n{}", "", indent, table.name, aligned(rows, indent + 2));
  }
  return text;
}

}  // namespace radial
