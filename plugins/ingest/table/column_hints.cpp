#include "plugins/ingest/table/column_hints.hpp"

#include <array>
#include <cmath>
#include <set>

#include "plugins/ingest/table/header.hpp"
#include "plugins/ingest/table/number_style.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr size_t kTellingRows = 32;  // Fewer can rise steadily by chance, or in a toy example.

using Words = std::vector<std::string>;

double value_in(const Layout& layout, const SampleLine& row, size_t column) {
  if (row.cells[column].bare && layout.dialect.decimal == '.') return *row.cells[column].bare;
  const auto quantity =
      parse_styled(row.cells[column].text, {layout.dialect.decimal, layout.grouped_digits});
  return quantity ? quantity->value : kNoValue;
}

std::set<std::string_view> different_words(const Layout& layout, size_t column) {
  std::set<std::string_view> words;
  for (const SampleLine& row : layout.rows) {
    if (row.cells[column].kind == CellKind::text) words.insert(row.cells[column].text);
  }
  return words;
}

// A column with some numbers among its words is a damaged channel, to be refused and not dropped.
// But many different words make the numbers codes too, as on tickets: 113803, PC 17599.
CellKind column_kind(const Layout& layout, size_t index) {
  std::array<size_t, static_cast<size_t>(CellKind::text) + 1> counts{};
  for (const SampleLine& row : layout.rows) ++counts[static_cast<size_t>(row.cells[index].kind)];
  const auto count = [&](CellKind kind) { return counts[static_cast<size_t>(kind)]; };
  const size_t numbers = count(CellKind::number) + count(CellKind::odd);
  if (count(CellKind::stamp) > numbers + count(CellKind::text)) return CellKind::stamp;
  if (count(CellKind::text) > 4 * numbers) return CellKind::text;
  constexpr size_t kWordsOfCodes = 16;
  if (8 * count(CellKind::text) > numbers && different_words(layout, index).size() >= kWordsOfCodes)
    return CellKind::text;
  const auto is_top_band = [&](const SampleLine& row) {  // As in 0, 1, 2, 3+.
    return row.cells[index].kind == CellKind::text && row.cells[index].text.ends_with('+');
  };
  if (std::ranges::count_if(layout.rows, is_top_band) > 1) return CellKind::text;
  if (numbers > 0) return CellKind::number;
  return count(CellKind::missing) > 0 ? CellKind::missing : CellKind::empty;
}

// Rises, but for the odd step back where a new recording starts.
bool rises(std::span<const double> values) {
  size_t up = 0;
  size_t down = 0;
  for (size_t i = 1; i < values.size(); ++i) {
    up += values[i] > values[i - 1] ? 1 : 0;
    down += values[i] < values[i - 1] ? 1 : 0;
  }
  return up > 8 * down;
}

// The usual step, or 0 unless the values rise like a board's millis(), and unlike a column by
// which the table was sorted.
double steady_step(std::span<const double> values) {
  std::vector<double> steps;
  for (size_t i = 1; i < values.size(); ++i) {
    if (values[i] > values[i - 1]) steps.push_back(values[i] - values[i - 1]);
  }
  if (steps.size() < 2 || 20 * steps.size() < 19 * (values.size() - 1)) return 0;
  std::ranges::sort(steps);
  const bool steady = steps[steps.size() * 9 / 10] <= 2 * steps[steps.size() / 10];
  return steady ? steps[steps.size() / 2] : 0;
}

bool has_word(const Words& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words, [&](const auto& word) { return is_one_of(word, wanted); });
}

bool is_time(const Column& column, const Words& words, std::span<const double> values) {
  const Words all_words = words_of(column.name);
  if (has_word(all_words, {"timestamp", "datetime"})) return true;
  if (words.size() == 1 && has_word(words, {"time", "date", "epoch", "millis", "micros"})) {
    return true;
  }
  // "reaction time" and "T" are features, unless they run like a clock.
  const bool named = has_word(all_words, {"time", "epoch", "elapsed", "uptime", "millis", "micros",
                                          "seconds", "zeit", "temps", "tiempo", "tempo", "时间"});
  const bool abbreviated =
      !words.empty() && words.size() <= 2 && is_one_of(words[0], {"t", "ts", "ms", "us", "sec"}) &&
      (time_unit_in(column.name) > 0 || trim(column.name) == "t" || same_word(column.name, "ts") ||
       (all_words.size() == 1 && values.size() >= kTellingRows && steady_step(values) > 0));
  return (named || abbreviated) && (rises(values) || values.size() == 1);
}

bool is_identifier(const Words& words) {
  if (words.empty() || words.size() > 2) return false;
  const bool names_one = is_one_of(words[0], {"user", "subject", "participant", "person", "patient",
                                              "volunteer", "session", "recording", "trial"});
  // A lone "Id" beside "Iq" is a motor's current, which `is_whole` tells apart.
  return words.back() == "id" ||
         (names_one && (words.size() == 1 || is_one_of(words[1], {"no", "nr", "num", "number"})));
}

// Words that say who or what gave a row would be learned in place of what was measured.
bool names_origin(const Words& words) {
  if (is_identifier(words)) return true;
  const bool plain =
      words.size() == 1 ||
      (words.size() == 2 && is_one_of(words[1], {"name", "no", "nr", "number", "address"}));
  return plain && is_one_of(words[0], {"name", "user", "subject", "device", "sensor", "board",
                                       "host", "hostname", "serial", "mac", "file", "filename",
                                       "path", "split", "fold"});
}

bool is_index(const Column& column, const Words& words, std::span<const double> values) {
  if (column.name == "#" || has_word(words, {"unnamed"})) return true;
  if (words.size() == 1 && has_word(words, {"index", "idx"})) return true;
  return words.size() <= 2 && rises(values) &&
         has_word(words, {"index", "idx", "row", "sample", "seq", "sequence", "frame", "packet",
                          "counter", "tick", "ticks", "no", "nr"});
}

bool is_whole(std::span<const double> values) {
  return std::ranges::all_of(values, [](double x) { return std::isnan(x) || x == std::floor(x); });
}

Use guess_use_of_numbers(const Column& column, const Layout& layout, size_t index) {
  const std::vector<double> values = column_values(layout, index);
  const bool leads = index == 0 && layout.width > 1;
  if (column.name.empty()) {
    if (!leads) return Use::channel;
    // pandas and R leave the name of their row numbers empty.
    if (!layout.names.empty()) return is_whole(values) ? Use::index : Use::channel;
    return values.size() >= kTellingRows ? guess_leading_use(values) : Use::channel;
  }
  const Words words = words_of(without_unit(column.name));
  if (is_time(column, words, values)) return Use::time;
  if (is_identifier(words) && is_whole(values)) return Use::identifier;
  if (is_index(column, words, values) && is_whole(values)) return Use::index;
  const bool axis = !words.empty() && words.back().ends_with('x');
  return leads && !axis && counts_rows(layout, index) ? Use::index : Use::channel;
}

}  // namespace

// Takes the key and unit that most of its numbers have (Boyer and Moore's majority vote).
Column profile(const Layout& layout, size_t index) {
  Column column{.kind = column_kind(layout, index)};
  Quantity usual;
  size_t lead = 0;
  for (const SampleLine& row : layout.rows) {
    if (column.kind != CellKind::number) break;
    const Cell& cell = row.cells[index];
    const auto quantity =
        cell.bare ? Quantity() : parse_quantity(cell.text, layout.dialect.decimal);
    if (!quantity) continue;
    if (lead == 0) usual = *quantity;
    lead = quantity->name == usual.name && quantity->unit == usual.unit ? lead + 1 : lead - 1;
  }
  column.flags =
      column.kind == CellKind::text && std::ranges::all_of(layout.rows, [&](const SampleLine& row) {
        const Cell& cell = row.cells[index];
        return cell.kind != CellKind::text || parse_flag(cell.text);
      });
  column.key = usual.name;
  column.unit = usual.unit;
  column.name = layout.names.empty() ? column.key : layout.names[index];
  return column;
}

std::vector<double> column_values(const Layout& layout, size_t column) {
  std::vector<double> values;
  for (const SampleLine& row : layout.rows) values.push_back(value_in(layout, row, column));
  return values;
}

bool is_category_channel(const Column& column, const Layout& layout, size_t index) {
  return column.name.find(kCategoryMark) != std::string::npos && !column.flags &&
         std::ranges::all_of(column_values(layout, index),
                             [](double x) { return x == 0 || x == 1 || std::isnan(x); });
}

bool repeats_words(const Layout& layout, size_t column) {
  const auto is_word = [&](const SampleLine& row) {
    return row.cells[column].kind == CellKind::text;
  };
  const ptrdiff_t words = std::ssize(different_words(layout, column));
  return words > 1 && 2 * words <= std::ranges::count_if(layout.rows, is_word);
}

double time_unit_in(std::string_view text) {
  for (const std::string& word : words_of(text)) {
    if (is_one_of(word, {"s", "sec", "secs", "second", "seconds"})) return 1;
    if (is_one_of(word, {"ms", "msec", "millis", "milliseconds"})) return 1e-3;
    if (is_one_of(word, {"us", "µs", "μs", "usec", "micros", "microseconds"})) return 1e-6;
    if (is_one_of(word, {"ns", "nsec", "nanos", "nanoseconds"})) return 1e-9;
    if (is_one_of(word, {"min", "minutes"})) return 60;
    if (is_one_of(word, {"h", "hours"})) return 3600;
  }
  return 0;
}

Use guess_use(const Column& column, const Layout& layout, size_t index) {
  const bool label = column.kind != CellKind::stamp && is_label_name(column.name);
  return label ? Use::label : guess_use_as_feature(column, layout, index);
}

Use guess_use_as_feature(const Column& column, const Layout& layout, size_t index) {
  if (column.kind == CellKind::stamp) return Use::time;
  if (column.kind == CellKind::number) return guess_use_of_numbers(column, layout, index);
  if (column.kind == CellKind::empty) return Use::blank;
  if (column.kind == CellKind::missing || (column.flags && !column.name.empty()))
    return Use::channel;
  return names_origin(words_of(column.name)) ? Use::identifier : Use::text;
}

Use guess_leading_use(std::span<const double> values) {
  const double step = steady_step(values);
  return step == 0 ? Use::channel : step == 1 ? Use::index : Use::time;
}

bool counts_rows(const Layout& layout, size_t column) {
  const auto out_of_step = [&](const SampleLine& a, const SampleLine& b) {
    return value_in(layout, b, column) != value_in(layout, a, column) + 1;
  };
  return layout.rows.size() >= kTellingRows &&
         std::ranges::adjacent_find(layout.rows, out_of_step) == layout.rows.end();
}

}  // namespace radial::table
