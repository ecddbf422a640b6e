#include "plugins/ingest/table/row_parser.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plugins/common/whole_number.hpp"
#include "plugins/ingest/table/number_style.hpp"

namespace radial::table {

RowParser::RowParser(const Layout& layout, const Columns& columns, const MissingMarks& missing,
                     std::optional<size_t> time, size_t needed)
    : layout_(layout),
      columns_(columns),
      missing_(missing),
      needed_(needed),
      run_of_numbers_(layout.width + 1),
      blanks_(columns.used_as(Use::blank)),
      numbers_(layout.width),
      cells_(layout.width) {
  for (size_t i = layout.width; i-- > 0;) {
    if (columns.all[i].use == Use::channel || i == time)
      run_of_numbers_[i] = 1 + run_of_numbers_[i + 1];
  }
  for (const size_t i : columns.categories) {
    const std::vector<std::string>& words = columns.all[i].words;
    Categories& categories = categories_.emplace_back(Categories{i, words.size()});
    for (size_t k = 0; k < words.size(); ++k) categories.places.emplace(words[k], k);
  }
}

bool RowParser::parse(std::string_view line, const char* readable, std::span<double> values) {
  cursor_.emplace(line, layout_.dialect);
  missing_values_ = 0;
  unseen_.clear();
  if (!read_cells(readable) || (!blanks_.empty() && !check_blanks())) return false;
  const size_t count = columns_.numbers.size();
  for (size_t channel = 0; channel < count; ++channel)
    values[channel] = numbers_[columns_.numbers[channel]];
  if (missing_.has_numbers()) {
    for (double& value : values.first(count)) {
      if (!missing_.has(value)) continue;
      value = kNoValue;
      ++missing_values_;
    }
  }
  if (!categories_.empty()) write_categories(values.subspan(count));
  return true;
}

bool RowParser::read_cells(const char* readable) {
  CellCursor& cursor = *cursor_;
  const size_t width = cells_.size();
  for (size_t i = 0; i < width;) {
    if (cursor.done()) {
      if (i < needed_) return refuse_width(i);
      cells_[i++] = {};
    } else if (const size_t run = run_of_numbers_[i]; run == 0) {
      cells_[i++] = cursor.text();
    } else if (const size_t count = cursor.numbers({&numbers_[i], run}, readable); count > 0) {
      i += count;
    } else {
      if (!read_spelled(cursor.text(), i)) return false;
      missing_values_ += std::isnan(numbers_[i++]) ? 1 : 0;
    }
  }
  for (size_t found = width + 1; !cursor.done(); ++found) {
    if (!cursor.text().empty()) return refuse_width(found);
  }
  return true;
}

// The slow way, for a number that is quoted, padded or has a unit, or is missing.
bool RowParser::read_spelled(std::string_view text, size_t index) {
  const Column& column = columns_.all[index];
  double& value = numbers_[index];
  value = kNoValue;
  if (text.empty() || text == "?") return true;
  const char decimal = layout_.dialect.decimal;
  const auto quantity = parse_styled(text, {decimal, layout_.grouped_digits});
  const bool bare = quantity && quantity->unit.empty() && quantity->name.empty();
  if (bare || (quantity && (quantity->unit.empty() || quantity->unit == column.unit) &&
               quantity->name == column.key)) {
    value = quantity->value;
    return true;
  }
  if (const auto flag = parse_flag(text); flag && column.flags) {
    value = *flag;
    return true;
  }
  const bool keyed = !column.key.empty() && text.starts_with(column.key) && text != column.key;
  if (missing_.has(keyed ? trim(text.substr(column.key.size() + 1)) : text)) return true;
  if (column.flags && is_letter(text.front()) && !same_word(text, column.name)) {
    cells_[index] = text;
    unseen_.push_back(index);
    return true;
  }
  const bool other_mark = parse_quantity(text, decimal == '.' ? ',' : '.') ||
                          parse_grouped(text, '.') || parse_grouped(text, ',');
  return refuse(fmt::format(
      "{} should be a number{} but is {}; see {}", column.name,
      column.unit.empty() ? "" : " in " + column.unit, shown(text),
      other_mark && !quantity ? "decimal=" : "missing=, ignore=, label=, categories= and broken="));
}

bool RowParser::check_blanks() {
  for (const size_t blank : blanks_) {
    if (!parse_number(cells_[blank], layout_.dialect.decimal)) continue;
    return refuse(
        fmt::format("{0} was empty at first and so left out, but holds a number; pick "
                    "it with columns= or set ignore={0}",
                    columns_.all[blank].name));
  }
  return true;
}

void RowParser::write_categories(std::span<double> values) {
  for (const auto& [column, count, places] : categories_) {
    const std::string_view word = cells_[column];
    auto place = places.find(word);
    if (place == places.end())
      place = places.find(respelled_whole(word).value_or(std::string(word)));
    std::ranges::fill(values.first(count), 0);
    if (place != places.end()) {
      values[place->second] = 1;
    } else if (!missing_.has_word(word)) {
      unseen_.push_back(column);
    } else if (count > 1) {  // A lone category is a tick, and an empty cell says no.
      std::ranges::fill(values.first(count), kNoValue);
      ++missing_values_;
    }
    values = values.subspan(count);
  }
}

bool RowParser::refuse(std::string problem) {
  problem_ = std::move(problem);
  return false;
}

bool RowParser::refuse_width(size_t found) {
  return refuse(fmt::format("expected {} columns but found {}{}; broken=drop skips such lines",
                            cells_.size(), found, found > cells_.size() ? " or more" : ""));
}

}  // namespace radial::table
