#include "plugins/output/table_writer.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <radial/csv.hpp>
#include <utility>

namespace radial::output {

TableWriter::TableWriter(TableSyntax syntax, std::vector<std::string> columns)
    : syntax_(syntax),
      columns_(std::move(columns)),
      line_end_(syntax == TableSyntax::csv ? "\n" : "}\n") {
  for (const std::string& name : columns_) {
    const bool json = syntax == TableSyntax::jsonl;
    std::string lead = !leads_.empty() ? "," : json ? "{" : "";
    leads_.push_back(json ? lead + spell(name) + ":" : lead);
  }
}

std::string TableWriter::spell(std::string_view text) const {
  if (syntax_ == TableSyntax::csv) return csv_cell(text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void TableWriter::header() {
  if (syntax_ != TableSyntax::csv) return;
  for (const std::string& name : columns_) cell(spell(name));
}

void TableWriter::real(double value) {
  if (!std::isfinite(value)) return absent();
  char* at = open_cell(kLongestNumber);
  // Left to itself, to_chars writes 100000 as 1e+05 and 0.0001 as 1e-04.
  const bool plain = value == 0 || (std::abs(value) >= 1e-6 && std::abs(value) < 1e16);
  const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
  close_cell(std::to_chars(at, at + kLongestNumber, value, style).ptr);
}

std::string_view TableWriter::take() { return {buffer_.data(), std::exchange(size_, 0)}; }

}  // namespace radial::output
