#include "plugins/ingest/table/delimited.hpp"

#include <fmt/core.h>

#include "plugins/ingest/table/number_style.hpp"
#include "plugins/ingest/table/preamble.hpp"
#include "plugins/ingest/table/row_clock.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr size_t kNoColumn = ~size_t{0};
constexpr size_t kDropsToMention = 3;

class DelimitedReader final : public Reader {
 public:
  DelimitedReader(std::unique_ptr<LineReader> lines, Layout layout, Columns columns,
                  const Options& options)
      : lines_(std::move(lines)),
        layout_(std::move(layout)),
        columns_(std::move(columns.all)),
        clock_(layout_, columns_, options),
        missing_(options.missing),
        drop_broken_(options.drop_broken),
        cells_(columns_.size()) {
    warnings_ = std::move(columns.warnings);
    if (const auto warning = clock_.opening_warning()) warnings_.push_back(*warning);
    for (std::string& warning : warnings_) warning = input().placed(0, warning);
    schema_.named = columns.named;
    describe_table();
    layout_.rows = {};
  }

  Outcome next(std::span<double> values, RowNotes& notes, Patience patience) override {
    for (Line line; lines_->ready(std::exchange(patience, {}));) {
      if (!lines_->next(line)) return finish();
      if (line.number < layout_.first_line) continue;
      if (!may_be_row(line)) continue;
      // The cursor outlives this call, since it may own the label's text.
      cursor_.emplace(line.text, layout_.dialect);
      if (read_cells(values) && read_notes(values, notes)) return Outcome::row;
      pass_over(line);
    }
    return Outcome::later;
  }

 private:
  const Input& input() const { return lines_->input(); }

  void describe_table() {
    schema_.format = describe(layout_);
    schema_.rate = clock_.rate();
    schema_.timed = !clock_.columns().empty() || clock_.rate() > 0;
    if (!clock_.columns().empty() && !clock_.reads_stamps()) time_ = clock_.columns().front();
    for (size_t i = 0; i < columns_.size(); ++i) {
      const Column& column = columns_[i];
      const bool spare = column.use == Use::time && std::ranges::count(clock_.columns(), i) == 0;
      schema_.columns.push_back(
          {column.name, std::string(spare ? "left out: another time" : describe(column.use))});
      channel_of_.push_back(column.use == Use::channel ? column.channel : kNoColumn);
      if (column.use == Use::channel) {
        schema_.channels.resize(std::max(schema_.channels.size(), column.channel + 1));
        schema_.channels[column.channel] = column.name;
      }
      if (column.use == Use::channel || (column.use == Use::time && !spare)) needed_ = i + 1;
      if (column.use == Use::label) label_ = i;
      if (column.use == Use::group) group_ = i;
      if (column.use == Use::blank) blanks_.push_back(i);
      schema_.unwanted += column.use == Use::unwanted ? 1 : 0;
    }
    schema_.labelled = label_ != kNoColumn;
  }

  // Rules out the lines that would read as rows, wrongly.
  bool may_be_row(const Line& line) {
    const char first = line.text.front();
    if (line.number == 1 && input().joined_midway()) return drop(line, "it was joined midway");
    if (!line.ended && drop_broken_ && input().live()) return drop(line, "it was cut short");
    if (is_digit(first) || first == '-') return true;
    if (line.text.find_first_not_of(",;|\t \"") == line.text.npos) return false;
    const std::string first_cell(CellCursor(line.text, layout_.dialect).text());
    if (is_one_of(first_cell, {"total", "totals", "sum", "average"})) {
      if (lines_->finished() && !totals_are_labels_) return drop(line, "it sums up the rows");
      totals_are_labels_ = true;
    }
    return !is_comment(line.text) || missing_.has(first_cell) ||
           columns_.front().kind == CellKind::text;
  }

  bool read_cells(std::span<double> values) {
    CellCursor& cursor = *cursor_;
    const char* readable = lines_->readable();
    row_missing_ = 0;
    for (size_t i = 0; i < channel_of_.size(); ++i) {
      const size_t channel = channel_of_[i];
      if (cursor.done()) {
        if (i < needed_) return refuse_width(i);
        cells_[i] = {};
      } else if (channel != kNoColumn || i == time_) {
        double& value = channel != kNoColumn ? values[channel] : time_value_;
        if (!cursor.number(value, readable) && !read_spelled(cursor.text(), i, value)) return false;
      } else {
        cells_[i] = cursor.text();
      }
    }
    for (size_t found = columns_.size() + 1; !cursor.done(); ++found) {
      if (!cursor.text().empty()) return refuse_width(found);
    }
    return true;
  }

  // The slow way, for a number that is quoted, padded or has a unit, or is missing.
  bool read_spelled(std::string_view text, size_t index, double& value) {
    const Column& column = columns_[index];
    if (text.empty() || text == "?") return note_missing(value);
    const char decimal = layout_.dialect.decimal;
    const auto quantity = parse_styled(text, {decimal, layout_.grouped_digits});
    if (quantity && (quantity->unit.empty() || quantity->unit == column.unit) &&
        quantity->name == column.key) {
      value = quantity->value;
      return true;
    }
    if (const auto flag = parse_flag(text); flag && column.flags) {
      value = *flag;
      return true;
    }
    const bool keyed = !column.key.empty() && text.starts_with(column.key) && text != column.key;
    if (missing_.has(keyed ? trim(text.substr(column.key.size() + 1)) : text)) {
      return note_missing(value);
    }
    const bool other_mark = parse_quantity(text, decimal == '.' ? ',' : '.') ||
                            parse_grouped(text, '.') || parse_grouped(text, ',');
    return refuse(fmt::format(
        "{} should be a number{} but is {}; see {}", column.name,
        column.unit.empty() ? "" : " in " + column.unit, shown(text),
        other_mark && !quantity ? "decimal=" : "missing=, ignore=, label= and broken="));
  }

  bool read_notes(std::span<double> values, RowNotes& notes) {
    for (const size_t blank : blanks_) {
      if (!parse_number(cells_[blank], layout_.dialect.decimal)) continue;
      return refuse(
          fmt::format("{0} was empty at first and so left out, but holds a number; pick "
                      "it with columns= or set ignore={0}",
                      columns_[blank].name));
    }
    double seconds = time_ != kNoColumn ? clock_.from_number(time_value_) : kNoValue;
    if (clock_.reads_stamps() && !read_stamps(seconds)) return false;
    if (missing_.has_numbers()) mark_missing_numbers(values);
    const bool labelled =
        label_ != kNoColumn &&
        !missing_.has_label(cells_[label_], columns_[label_].kind == CellKind::number);
    notes.label = labelled ? cells_[label_] : "";
    notes.group = group_ != kNoColumn ? cells_[group_] : "";
    notes.gap = std::exchange(interrupted_, false);
    clock_.tick(seconds, notes);
    tally_.gaps += notes.gap ? 1 : 0;
    tally_.missing_values += row_missing_;
    return true;
  }

  bool read_stamps(double& seconds) {
    const size_t column = clock_.columns().front();
    const auto stamped = clock_.from_stamps(cells_);
    seconds = stamped.value_or(kNoValue);
    if (stamped || missing_.has(cells_[column])) return true;
    return refuse(fmt::format("{} should be a date or time like those above but is {}; see time=",
                              columns_[column].name, shown(cells_[column])));
  }

  void mark_missing_numbers(std::span<double> values) {
    for (double& value : values) {
      if (missing_.has(value)) note_missing(value);
    }
  }

  bool note_missing(double& value) {
    value = kNoValue;
    ++row_missing_;
    return true;
  }

  bool refuse(std::string problem) {
    problem_ = std::move(problem);
    return false;
  }

  bool refuse_width(size_t found) {
    return refuse(fmt::format("expected {} columns but found {}{}; broken=drop skips such lines",
                              columns_.size(), found, found > columns_.size() ? " or more" : ""));
  }

  // A line that is no row: what a board prints when it restarts does no harm; a damaged row does.
  void pass_over(const Line& line) {
    const SampleLine split{.cells = split_cells(line.text, layout_.dialect, missing_)};
    const size_t stamps = layout_.dialect.stamped && split.cells[0].is_value() ? 1 : 0;
    if (is_comment(line.text) && split.cells.size() != columns_.size()) return;
    if (repeats_header(split.cells, stamps)) {
      interrupted_ = true;
    } else if (split.values() == stamps && 2 * split.cells.size() <= columns_.size() + stamps) {
      drop(line, "it holds no numbers");
    } else if (drop_broken_ || (split.cells.size() < needed_ && may_be_cut(line))) {
      drop(line, "it is broken");
    } else {
      input().fail(line.number, problem_);
    }
  }

  // A capture can begin in mid-line, and a loss of power can end one there.
  bool may_be_cut(const Line& line) const {
    return !line.ended || (line.number == layout_.first_line && layout_.names.empty());
  }

  bool repeats_header(const std::vector<Cell>& cells, size_t from) const {
    if (layout_.names.empty() || cells.size() < needed_) return false;
    for (size_t i = from; i < needed_; ++i) {
      if (!same_word(cells[i].text, layout_.names[i])) return false;
    }
    return true;
  }

  bool drop(const Line& line, std::string_view reason) {
    if (++tally_.dropped_lines <= kDropsToMention) {
      warnings_.push_back(
          input().placed(line.number, fmt::format("dropped {}: {}", shown(line.text), reason)));
    }
    // A clock shows by itself whether anything was lost.
    interrupted_ = interrupted_ || clock_.columns().empty();
    return false;
  }

  Outcome finish() {
    if (const auto warning = clock_.closing_warning()) {
      warnings_.push_back(input().placed(0, *warning));
    }
    return Outcome::end;
  }

  std::unique_ptr<LineReader> lines_;
  Layout layout_;
  std::vector<Column> columns_;
  RowClock clock_;
  MissingMarks missing_;
  bool drop_broken_;

  std::vector<size_t> channel_of_;
  std::vector<size_t> blanks_;
  size_t needed_ = 0;  // A row may end after this many cells.
  size_t time_ = kNoColumn;
  size_t label_ = kNoColumn;
  size_t group_ = kNoColumn;

  std::optional<CellCursor> cursor_;
  std::vector<std::string_view> cells_;
  double time_value_ = kNoValue;
  size_t row_missing_ = 0;
  std::string problem_;
  bool interrupted_ = false;
  bool totals_are_labels_ = false;  // A word such as "average" began a row that was not the last.
};

}  // namespace

std::unique_ptr<Reader> read_delimited(std::unique_ptr<LineReader> lines, Sample sample,
                                       const Options& options) {
  Layout layout = find_layout(std::move(sample), options, lines->input());
  Columns columns = assign_columns(layout, options, *lines);
  return std::make_unique<DelimitedReader>(std::move(lines), std::move(layout), std::move(columns),
                                           options);
}

}  // namespace radial::table
