#include "plugins/ingest/table/delimited_reader.hpp"

#include <fmt/core.h>

#include "plugins/ingest/table/preamble.hpp"

namespace radial::table {

DelimitedReader::DelimitedReader(std::shared_ptr<LineReader> lines, Layout layout, Columns columns,
                                 const Options& options)
    : lines_(std::move(lines)),
      layout_(std::move(layout)),
      columns_(std::move(columns)),
      clock_(layout_, columns_.all, options),
      missing_(options.missing),
      drop_broken_(options.drop_broken),
      time_(clock_.number_column()) {
  warnings_ = std::move(columns_.warnings);
  if (const auto warning = clock_.opening_warning()) warnings_.push_back(*warning);
  for (std::string& warning : warnings_) warning = input().placed(0, warning);
  describe_table();
  layout_.rows = {};
}

std::optional<size_t> DelimitedReader::first_used_as(Use use) const {
  const std::vector<size_t> found = columns_.used_as(use);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

size_t DelimitedReader::cells_needed() const {
  size_t needed = 0;
  for (const auto* list : {&columns_.numbers, &columns_.categories, &clock_.columns()}) {
    for (const size_t column : *list) needed = std::max(needed, column + 1);
  }
  return needed;
}

void DelimitedReader::describe_table() {
  schema_ = {.format = describe(layout_),
             .channels = columns_.channel_names(),
             .rate = clock_.rate(),
             .named = columns_.named,
             .timed = !clock_.columns().empty() || clock_.rate() > 0,
             .labelled = label_.has_value(),
             .unwanted = columns_.used_as(Use::unwanted).size()};
  schema_.categories = schema_.channels.size() - columns_.numbers.size();
  for (size_t i = 0; i < layout_.width; ++i) {
    const Column& column = columns_.all[i];
    const bool spare = column.use == Use::time && std::ranges::count(clock_.columns(), i) == 0;
    std::string use(spare ? "left out: another time" : describe(column.use));
    if (!column.words.empty()) use += ", a channel each: " + listed(column.words);
    schema_.columns.push_back({column.name, std::move(use)});
  }
}

Outcome DelimitedReader::next(std::span<double> values, RowNotes& notes, Patience patience) {
  for (Line line; lines_->ready(std::exchange(patience, {}));) {
    if (!lines_->next(line)) return finish();
    if (line.number < layout_.first_line || !may_be_row(line)) continue;
    if (!parser_.parse(line.text, lines_->readable(), values)) {
      pass_over(line, parser_.problem());
    } else if (columns_.numbers.empty() && holds_names()) {
      interrupted_ = true;
    } else if (read_notes(notes)) {
      if (!parser_.unseen().empty()) note_unseen(line);
      return Outcome::row;
    } else {
      const size_t clock = clock_.columns().front();
      pass_over(line,
                fmt::format("{} should be a date or time like those above but is {}; see time=",
                            columns_.all[clock].name, shown(cell(clock))));
    }
  }
  return Outcome::later;
}

// Rules out the lines that would read as rows, wrongly.
bool DelimitedReader::may_be_row(const Line& line) {
  const char first = line.text.front();
  if (line.number == 1 && input().joined_midway()) return drop(line, "it was joined midway");
  if (!line.ended && drop_broken_ && input().live()) return drop(line, "it was cut short");
  if (is_digit(first) || first == '-') return true;
  if (line.text.find_first_not_of(",;|\t \"") == line.text.npos) return false;
  const std::string first_cell(CellCursor(line.text, layout_.dialect).text());
  const Column& column = columns_.all.front();
  if (is_one_of(first_cell, {"total", "totals", "sum", "average"})) {
    if (lines_->finished() && !totals_are_labels_ && !is_one_of(first_cell, column.words))
      return drop(line, "it sums up the rows");
    totals_are_labels_ = true;
  }
  return !is_comment(line.text) || missing_.has(first_cell) || column.kind == CellKind::text;
}

// Among words alone, a repeated header reads as a row.
bool DelimitedReader::holds_names() const {
  return !layout_.names.empty() && std::ranges::all_of(columns_.categories, [&](size_t column) {
    return same_word(cell(column), layout_.names[column]);
  });
}

// False if the row's date or time is unreadable.
bool DelimitedReader::read_notes(RowNotes& notes) {
  double seconds = time_ ? clock_.from_number(parser_.number(*time_)) : kNoValue;
  if (clock_.reads_stamps()) {
    const auto stamped = clock_.from_stamps(parser_.cells());
    if (!stamped && !missing_.has(cell(clock_.columns().front()))) return false;
    seconds = stamped.value_or(kNoValue);
  }
  const bool labelled =
      label_ && !missing_.has_word(cell(*label_), columns_.all[*label_].kind == CellKind::number);
  notes.label = labelled ? cell(*label_) : "";
  notes.group = group_ ? cell(*group_) : "";
  notes.gap = std::exchange(interrupted_, false);
  clock_.tick(seconds, notes);
  tally_.gaps += notes.gap ? 1 : 0;
  tally_.missing_values += parser_.missing_values();
  return true;
}

void DelimitedReader::note_unseen(const Line& line) {
  tally_.unseen_categories += parser_.unseen().size();
  for (const size_t index : parser_.unseen()) {
    if (!told_of_unseen_.insert(index).second) continue;
    const Column& column = columns_.all[index];
    const std::string outcome =
        column.words.empty()
            ? "neither yes nor no: it counts as missing"
            : fmt::format("none of {}: all its channels are 0", listed(column.words));
    warnings_.push_back(input().placed(
        line.number,
        fmt::format("{} is {}, which is {}", column.name, shown(cell(index)), outcome)));
  }
}

// A line that is no row: what a board prints when it restarts does no harm; a damaged row does.
void DelimitedReader::pass_over(const Line& line, const std::string& problem) {
  const SampleLine split{.cells = split_cells(line.text, layout_.dialect, missing_)};
  const size_t stamps = layout_.dialect.stamped && split.cells[0].is_value() ? 1 : 0;
  if (is_comment(line.text) && split.cells.size() != layout_.width) return;
  if (repeats_header(split.cells, stamps)) {
    interrupted_ = true;
  } else if (split.values() == stamps && 2 * split.cells.size() <= layout_.width + stamps) {
    drop(line, "it holds no numbers");
  } else if (drop_broken_ || (split.cells.size() < needed_ && may_be_cut(line))) {
    drop(line, "it is broken");
  } else {
    input().fail(line.number, problem);
  }
}

// A capture can begin in mid-line, and a loss of power can end one there.
bool DelimitedReader::may_be_cut(const Line& line) const {
  return !line.ended || (line.number == layout_.first_line && layout_.names.empty());
}

bool DelimitedReader::repeats_header(const std::vector<Cell>& cells, size_t from) const {
  if (layout_.names.empty() || cells.size() < needed_) return false;
  for (size_t i = from; i < needed_; ++i) {
    if (!same_word(cells[i].text, layout_.names[i])) return false;
  }
  return true;
}

bool DelimitedReader::drop(const Line& line, std::string_view reason) {
  constexpr size_t kDropsToMention = 3;
  if (++tally_.dropped_lines <= kDropsToMention) {
    warnings_.push_back(
        input().placed(line.number, fmt::format("dropped {}: {}", shown(line.text), reason)));
  }
  // A clock shows by itself whether anything was lost.
  interrupted_ = interrupted_ || clock_.columns().empty();
  return false;
}

Outcome DelimitedReader::finish() {
  if (const auto warning = clock_.closing_warning()) {
    warnings_.push_back(input().placed(0, *warning));
  }
  return Outcome::end;
}

}  // namespace radial::table
