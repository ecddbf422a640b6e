#include "plugins/ingest/table/census.hpp"

#include <set>

#include "plugins/common/whole_number.hpp"
#include "plugins/ingest/table/column_uses.hpp"
#include "plugins/ingest/table/delimited_reader.hpp"

namespace radial::table {
namespace {

// How far to read into what can be read only once, and may never end.
constexpr size_t kMostBytesAhead = size_t{64} << 20;
constexpr std::chrono::seconds kMostTimeAhead{2};

// However few rows are asked for, this many tell categories from names.
constexpr size_t kFewestRowsCounted = 1000;

bool all_done(const std::vector<WordCount>& counts) {
  return std::ranges::all_of(counts, [](auto& count) { return count.overflowed() && !count.echo; });
}

// Has the counted columns read as words, and returns their places.
std::vector<std::pair<size_t, WordCount*>> single_out(std::vector<WordCount>& counts,
                                                      Columns& columns) {
  std::vector<std::pair<size_t, WordCount*>> places;
  for (Column& column : columns.all) {  // What one that starts empty holds later is not known here.
    if (column.kind == CellKind::empty || column.kind == CellKind::missing) {
      if (column.use != Use::label) column.use = Use::ignored;
    }
  }
  const ColumnFinder finder(columns.all);
  for (WordCount& count : counts) {
    const auto index = finder.exactly(count.column);
    count.lacked_by_a_file |= !index;
    if (!index) continue;
    columns.all[*index].use = Use::categories;
    columns.categories.push_back(*index);
    places.emplace_back(*index, &count);
  }
  columns.numbers = columns.used_as(Use::channel);
  return places;
}

// Returns the number of rows read if it had to stop short.
std::optional<size_t> count_table(std::vector<WordCount>& counts, Columns columns, Layout layout,
                                  const Options& options, const std::shared_ptr<LineReader>& lines,
                                  std::string_view file_label) {
  using Clock = std::chrono::steady_clock;
  constexpr Patience kPatience{50};
  const auto places = single_out(counts, columns);
  DelimitedReader reader(lines, std::move(layout), std::move(columns), options);
  const MissingMarks missing(options.missing);
  const auto deadline = Clock::now() + kMostTimeAhead;
  const bool live = lines->input().live();
  std::vector<double> values(reader.schema().channels.size());
  RowNotes notes;
  const size_t most_rows = std::max(options.limit, kFewestRowsCounted);
  for (size_t rows = 0; rows < most_rows && !all_done(counts);) {
    if (lines->bytes_kept() > kMostBytesAhead || (live && Clock::now() > deadline)) return rows;
    const Outcome outcome = reader.next(values, notes, kPatience);
    if (outcome == Outcome::end) break;
    if (outcome == Outcome::later) continue;
    ++rows;
    for (const auto& [column, count] : places) {
      const std::string_view word = reader.cell(column);
      count->add(missing.has_word(word) ? "" : word, file_label.empty() ? notes.label : file_label);
    }
  }
  return std::nullopt;
}

void count_file(std::vector<WordCount>& counts, const Options::File& file, const Options& options) {
  const auto lines = std::make_shared<LineReader>(file_input(file.path), options);
  Sampler sampler;
  sampler.gather(*lines, options, {});
  lines->start_over();
  Layout layout = find_layout(sampler.take(), options, lines->input());
  Columns columns = assign_columns(layout, options, lines->input());
  count_table(counts, std::move(columns), std::move(layout), options, lines, file.label);
}

// What is wrong with a table is told when its turn comes to be read.
template <class Count>
void unless_damaged(Count count) {
  try {
    count();
  } catch (const ReadError&) {
  }
}

void count_run(std::vector<WordCount>& counts, const Options& options) {
  auto& known = options.census->by_column;
  if (std::ranges::all_of(counts, [&](auto& count) { return known.contains(count.column); })) {
    for (WordCount& count : counts) count = known[count.column];
    return;
  }
  for (const Options::File& file : options.run) {
    if (!all_done(counts)) unless_damaged([&] { count_file(counts, file, options); });
  }
  for (const WordCount& count : counts) known[count.column] = count;
}

}  // namespace

void WordCount::add(std::string_view word, std::string_view label) {
  if (echo) echo->add(word, label);
  if (overflowed()) return;
  const auto note_label = [&](Labels& labels) {
    if (labels.first.empty()) labels.first = label;
    labels.vary = labels.vary || (!label.empty() && label != labels.first);
  };
  if (word.empty()) return note_label(blanks ? *blanks : blanks.emplace(Labels()));
  ++rows;
  auto known = words.find(word);
  if (known == words.end())
    known = words.try_emplace(respelled_whole(word).value_or(std::string(word))).first;
  note_label(known->second);
}

size_t WordCount::labels_told() const {
  std::set<std::string_view> told;
  for (const auto& [word, labels] : words) {
    if (labels.vary) return 0;
    told.insert(labels.first);
  }
  if (states() > words.size()) {
    if (blanks->vary) return 0;
    told.insert(blanks->first);
  }
  told.erase("");
  return told.size();
}

std::optional<size_t> take_census(std::vector<WordCount>& counts, const Columns& columns,
                                  const Layout& layout, const Options& options,
                                  const std::shared_ptr<LineReader>& lines) {
  if (!options.run.empty()) {
    count_run(counts, options);
    return std::nullopt;
  }
  std::optional<size_t> rows_if_cut;
  lines->rewind();
  unless_damaged([&] { rows_if_cut = count_table(counts, columns, layout, options, lines, ""); });
  return rows_if_cut;
}

}  // namespace radial::table
