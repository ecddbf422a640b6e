#include "plugins/output/row_printer.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/common/ascii.hpp"

namespace radial::output {
namespace {

std::vector<std::string> column_names(const Format& format, const RowPrinter::Extras& extras) {
  std::vector<std::string> names;
  if (extras.file) names.emplace_back("file");
  names.emplace_back(extras.area ? "frame" : "row");
  if (extras.time) names.emplace_back("time");
  if (extras.area) names.insert(names.end(), {"x", "y", "width", "height"});
  if (format.kind == Kind::decisions) {
    names.insert(names.end(), {"label", "status", "distance", "novelty"});
    for (int rank = 1; rank <= format.top; ++rank) {
      names.push_back("label" + std::to_string(rank));
      names.push_back("distance" + std::to_string(rank));
    }
  } else {
    for (const Channel& channel : format.channels) names.push_back(channel.name);
  }
  if (extras.label) names.emplace_back(format.kind == Kind::decisions ? "truth" : "label");
  if (extras.group) names.emplace_back("group");
  return names;
}

}  // namespace

RowPrinter::RowPrinter(TableSyntax syntax, const Format& format, const Extras& extras)
    : extras_(extras), writer_(syntax, column_names(format, extras)) {
  for (const Status status : {Status::identified, Status::uncertain, Status::unknown}) {
    statuses_[static_cast<size_t>(status)] = writer_.spell(to_string(status));
  }
  writer_.header();
}

bool RowPrinter::suits(const Format& format) const {
  return std::ranges::equal(column_names(format, extras_), writer_.columns(), ascii::same_word);
}

template <class PrintValues>
void RowPrinter::print_rows(const Item& item, const Origins& rows, PrintValues print_values) {
  const std::string file = writer_.spell(item.path.native());
  for (size_t row = 0; row < rows.rows(); ++row) {
    const Mark& mark = rows.marks[row];
    if (extras_.file) writer_.cell(file);
    writer_.integer(mark.index);
    if (extras_.time) writer_.real(mark.time);
    if (extras_.area) {
      const Rect area = rows.areas.empty() ? Rect{} : rows.areas[row];
      for (const int value : {area.x, area.y, area.width, area.height}) writer_.integer(value);
    }
    print_values(row);
    if (extras_.label) print_symbol(mark.label);
    if (extras_.group) print_symbol(mark.group);
  }
}

void RowPrinter::print(const Item& item, const Decisions& rows) {
  print_rows(item, rows, [&](size_t row) {
    const Decision& answer = rows.answers[row];
    print_symbol(answer.label);
    writer_.cell(statuses_[static_cast<size_t>(answer.status)]);
    writer_.integer(answer.distance);
    // Rounded up, so that what is above 1, and so unknown, stays above 1.
    writer_.real(std::ceil(answer.novelty * 1e4) / 1e4);
    for (const Candidate& other : std::span(rows.candidates).subspan(row * rows.top, rows.top)) {
      print_symbol(other.label);
      other.label.empty() ? writer_.absent() : writer_.integer(other.distance);
    }
  });
}

void RowPrinter::print(const Item& item, const Reals& rows) {
  print_rows(item, rows, [&](size_t row) {
    for (const double value : rows.row(row)) writer_.real(value);
  });
}

void RowPrinter::print(const Item& item, const Codes& rows) {
  print_rows(item, rows, [&](size_t row) {
    for (const int16_t code : rows.row(row)) {
      code == kMissingCode ? writer_.absent() : writer_.integer(code);
    }
  });
}

void RowPrinter::print_symbol(Symbol symbol) {
  if (symbol.empty()) return writer_.absent();
  const auto [entry, fresh] = spellings_.try_emplace(symbol);
  if (fresh) entry->second = writer_.spell(symbol.text());
  writer_.cell(entry->second);
}

}  // namespace radial::output
