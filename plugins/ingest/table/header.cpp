#include "plugins/ingest/table/header.hpp"

#include <cmath>
#include <set>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

bool is_asked_for(std::string_view name, const Options& options) {
  return is_one_of(name, {options.label, options.group, options.time}) ||
         is_one_of(name, options.ignore) || is_one_of(name, options.wanted);
}

bool has_telling_name(const SampleLine& line, const SampleLine& below, const Options& options) {
  for (size_t i = 0; i < std::min(line.cells.size(), below.cells.size()); ++i) {
    const auto& [text, kind, bare] = line.cells[i];
    if (kind != CellKind::text || below.cells[i].text == text) continue;
    // "target" may well be the first row's label, where the second's is "other".
    if (same_word(text, "target") && !below.cells[i].is_value()) continue;
    if (is_label_name(text) || is_one_of(text, {"time", "timestamp", "id"})) return true;
    if (is_asked_for(text, options)) return true;
  }
  return false;
}

std::vector<double> numbers_of(const SampleLine& line) {
  std::vector<double> numbers;
  for (const Cell& cell : line.cells) {
    if (cell.bare) numbers.push_back(*cell.bare);
  }
  return numbers;
}

bool evenly_spaced(const std::vector<double>& numbers) {
  if (numbers.size() < 3) return false;
  const double step = numbers[1] - numbers[0];
  return std::ranges::adjacent_find(numbers, [&](double a, double b) {
           return !(std::abs(b - a - step) < 0.1 * std::abs(step));
         }) == numbers.end();
}

}  // namespace

bool is_comment_name(std::string_view name) {
  return is_one_of(name, {"comment", "comments", "note", "notes"});
}

bool is_label_name(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  const auto names_label = [](std::string_view word) {
    return is_one_of(word, {"label", "labels", "class", "target", "category"});
  };
  if (words.size() == 1) return names_label(words[0]);
  return words.size() == 2 &&
         (words[1] == "label" ||
          (names_label(words[0]) && is_one_of(words[1], {"id", "name", "index", "class"})));
}

bool is_header_of_numbers(const Sample& sample, size_t index, const Options& options,
                          const Input& input) {
  constexpr size_t kTellingColumns = 6;  // Fewer can be evenly spaced by chance.
  constexpr size_t kTellingCount = 4;    // Fewer can count from 0 by chance.
  if (options.header) return *options.header && index == 0;
  if (index + 1 == sample.size()) return false;
  const SampleLine& line = sample[index];
  const SampleLine& below = sample[index + 1];
  if (has_telling_name(line, below, options)) return true;

  const std::vector<double> numbers = numbers_of(line);
  if (!evenly_spaced(numbers) || options.drop_broken) return false;
  // pandas names columns 0, 1, 2, after an empty name for its row numbers.
  const bool counts = numbers[0] == 0 && numbers[1] == 1 && line.text.find('.') == line.text.npos;
  const auto points = static_cast<size_t>(std::ranges::count(below.text, '.'));
  const bool over_row_numbers = line.cells[0].text.empty() && below.cells[0].is_value();
  if (counts && (over_row_numbers || 2 * points > numbers.size())) return true;
  if (numbers.size() >= (counts ? kTellingCount : kTellingColumns) &&
      !evenly_spaced(numbers_of(below))) {
    input.fail(line.number,
               "these evenly spaced numbers may be the names of the columns or a row; "
               "set header=true or header=false");
  }
  return false;
}

void unkey_category_names(Sample& sample) {
  if (sample.size() < 2 || sample[1].text.find(kCategoryMark) != std::string::npos) return;
  const auto key = [](std::string_view text) {
    return text.substr(0, text.find(kCategoryMark) + 1);
  };
  std::vector<Cell>& cells = sample[0].cells;
  for (size_t i = 1; i < cells.size(); ++i) {
    if (key(cells[i].text).empty() || key(cells[i].text) != key(cells[i - 1].text)) continue;
    cells[i].kind = cells[i - 1].kind = CellKind::text;
  }
}

bool lacks_row_names(const SampleLine& header, std::span<const SampleLine> rows) {
  const auto quoted_cells = [](const SampleLine& line) {
    return static_cast<size_t>(std::ranges::count(line.text, '"')) / 2;
  };
  std::set<std::string_view> row_names;
  return quoted_cells(header) >= header.cells.size() &&
         quoted_cells(rows[0]) < rows[0].cells.size() &&
         std::ranges::all_of(rows, [&](const SampleLine& row) {
           return row.text.starts_with('"') && row.cells.size() == header.cells.size() + 1 &&
                  row_names.insert(row.cells[0].text).second;
         });
}

size_t name_score(const SampleLine& line, const Options& options) {
  std::set<std::string_view> names;
  size_t asked = 0;
  for (const Cell& cell : line.cells) {
    if (cell.kind != CellKind::text) continue;
    asked += is_asked_for(cell.text, options) ? 1 : 0;
    const bool unit = without_unit(cell.text).empty() ||
                      is_one_of(cell.text, {"s", "ms", "us", "sec", "g", "mg", "v", "mv", "m/s2",
                                            "m/s^2", "deg/s", "rad/s", "°c", "%", "hz", "unit"});
    if (!unit) names.insert(cell.text);
  }
  return names.size() + asked;
}

}  // namespace radial::table
