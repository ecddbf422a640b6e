#include "plugins/ingest/table/categories.hpp"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "plugins/ingest/table/census.hpp"
#include "plugins/ingest/table/column_hints.hpp"
#include "plugins/ingest/table/header.hpp"
#include "plugins/ingest/table/row_clock.hpp"

namespace radial::table {
namespace {

constexpr size_t kMostCategories = 64;
constexpr size_t kMostCategoriesOnRequest = 1024;

// In a sensor's log an activity, a status or a place lasts for many rows; in a table of events
// with their times, a category does not.
bool is_lasting(const Layout& layout, size_t column) {
  constexpr size_t kRowsAChange = 10;
  size_t changes = 0;
  for (size_t row = 1; row < layout.rows.size(); ++row)
    changes += layout.rows[row].cells[column].text != layout.rows[row - 1].cells[column].text;
  return kRowsAChange * changes < layout.rows.size();
}

// Beside the label that the user named, an airline's "class" may well be a feature. Not so "label",
// the name under which a copy of the table holds the real one.
bool may_be_feature(const Column& column, const Options& options) {
  return (column.use == Use::label || column.use == Use::second_label) && !column.settled &&
         options.gives_label() && !same_word(column.name, "label");
}

// The columns whose words are worth counting. Those of a signal are left out here.
std::vector<size_t> find_candidates(Columns& columns, const Layout& layout,
                                    const Options& options) {
  constexpr double kSlowestSensor = 1;  // Hz
  std::vector<size_t> candidates = columns.used_as(Use::categories);
  std::optional<bool> sampled;
  for (size_t i = 0; i < layout.width && !columns.bound; ++i) {
    Column& column = columns.all[i];
    const bool like_label = may_be_feature(column, options);
    const Use use = like_label ? guess_use_as_feature(column, layout, i) : column.use;
    const bool words = use == Use::text && !is_comment_name(column.name);
    const bool doubtful_channel = use == Use::channel && (column.flags || like_label);
    if (!words && !doubtful_channel) continue;
    if (!sampled) sampled = RowClock(layout, columns.all, options).rate() >= kSlowestSensor;
    if (!options.signal && !(*sampled && is_lasting(layout, i))) {
      candidates.push_back(i);
    } else if (column.use == Use::text) {
      column.use = Use::state_of_signal;
    }
  }
  std::ranges::sort(candidates);
  return candidates;
}

// Beside both yes and no, a dash or NA is a missing value; beside one, it is the other state.
bool stays_flag(const WordCount& count) {
  std::set<double> flags;
  for (const auto& [word, labels] : count.words) {
    const auto flag = parse_flag(word);
    if (flag) flags.insert(*flag);
    if (!flag && (same_word(word, "none") || kind_of(word, MissingMarks({})) == CellKind::text))
      return false;
  }
  return flags.size() == 2 || count.states() < 2;
}

bool tells_label(const WordCount& count) {
  constexpr size_t kTellingRows = 16;  // In fewer, words go with labels by chance.
  return count.rows >= kTellingRows && count.labels_told() > 1;
}

Use judge(const Column& column, const WordCount& count, bool is_only_feature) {
  constexpr size_t kAlwaysFew = 4;
  const auto words = std::views::keys(count.words);
  const bool leaks =
      !is_only_feature && tells_label(count) && count.labels_told() == count.states();
  if (column.use == Use::channel && stays_flag(count))
    return leaks ? Use::label_in_other_words : Use::channel;
  if (count.overflowed()) return Use::many_words;
  if (!std::ranges::all_of(words, is_utf8)) return Use::not_utf8;
  if (column.use == Use::categories) return words.empty() ? Use::blank : Use::categories;
  if (count.lacked_by_a_file) return Use::not_in_every_file;
  if (count.states() < 2) return Use::one_word;
  const bool repeats =
      words.size() <= kAlwaysFew ? words.size() < count.rows : 2 * words.size() <= count.rows;
  if (!repeats) return Use::many_words;
  return leaks ? Use::label_in_other_words : Use::categories;
}

// Of names, remarks and constants nobody expects a channel.
void warn_of_lost_words(Columns& columns, const Layout& layout, const Options& options) {
  for (size_t i = 0; i < layout.width; ++i) {
    const Column& column = columns.all[i];
    const bool doubtful = column.use == Use::state_of_signal || column.use == Use::many_words;
    const bool lost = column.use == Use::label_in_other_words || column.use == Use::not_utf8 ||
                      column.use == Use::not_in_every_file ||
                      (column.use == Use::second_label && !options.label.empty() && !columns.bound);
    if (!lost && !(doubtful && repeats_words(layout, i))) continue;
    columns.warnings.push_back(fmt::format(
        "{} is {}; see {}", column.name, describe(column.use),
        column.use == Use::not_utf8 ? "encoding=" : "label=, group=, ignore= and categories="));
  }
}

void warn_of_lost_category_channels(Columns& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns.all) {
    if (column.use == Use::state_of_signal && column.kind == CellKind::number)
      names.push_back(column.name);
  }
  if (names.empty() || columns.bound) return;
  columns.warnings.push_back(
      fmt::format("left out as words beside a signal: {}; see columns=", listed(names)));
}

// Takes the columns that are named like a label off the list, but for the words that are features.
void settle_echoes(Columns& columns, std::vector<size_t>& candidates,
                   std::vector<WordCount>& counts, const Layout& layout) {
  for (size_t k = candidates.size(); k-- > 0;) {
    if (!counts[k].echo) continue;
    const size_t index = candidates[k];
    Column& column = columns.all[index];
    if (!counts[k].lacked_by_a_file && !counts[k].echo->repeats_label()) {
      column.use = guess_use_as_feature(column, layout, index);
      columns.numbers = columns.used_as(Use::channel);
      if (column.kind == CellKind::text) continue;
    }
    candidates.erase(candidates.begin() + static_cast<ptrdiff_t>(k));
    counts.erase(counts.begin() + static_cast<ptrdiff_t>(k));
  }
}

void settle_candidates(Columns& columns, const std::vector<size_t>& candidates,
                       const std::vector<WordCount>& counts, const Input& input) {
  const bool is_only_feature =
      candidates.size() == 1 &&
      std::ranges::all_of(columns.numbers, [&](size_t i) { return i == candidates[0]; });
  for (size_t k = 0; k < candidates.size(); ++k) {
    Column& column = columns.all[candidates[k]];
    const bool requested = column.use == Use::categories;
    if (requested && counts[k].overflowed()) {
      input.fail(0,
                 fmt::format("{} has over {} categories", column.name, kMostCategoriesOnRequest));
    }
    column.use = judge(column, counts[k], is_only_feature);
    if (column.use != Use::channel) std::erase(columns.numbers, candidates[k]);
    if (column.use != Use::categories) continue;
    columns.categories.push_back(candidates[k]);
    if (!requested && !is_only_feature && tells_label(counts[k])) {
      columns.warnings.push_back(fmt::format(
          "{0} alone gives the label; if it is known only with the label, set ignore={0}",
          column.name));
    }
    for (const auto& [word, label] : counts[k].words) column.words.push_back(word);
  }
}

}  // namespace

void find_categories(Columns& columns, const Layout& layout, const Options& options,
                     const std::shared_ptr<LineReader>& lines) {
  std::vector<size_t> candidates = find_candidates(columns, layout, options);
  if (!candidates.empty()) {
    std::vector<WordCount> counts;
    for (const size_t i : candidates) {
      const bool requested = columns.all[i].use == Use::categories;
      counts.push_back({.column = columns.all[i].name,
                        .most = requested ? kMostCategoriesOnRequest : kMostCategories});
      if (may_be_feature(columns.all[i], options)) counts.back().echo.emplace();
    }
    const auto rows_if_cut = take_census(counts, columns, layout, options, lines);
    settle_echoes(columns, candidates, counts, layout);
    settle_candidates(columns, candidates, counts, lines->input());
    const auto is_flag = [&](size_t i) { return columns.all[i].use == Use::channel; };
    if (rows_if_cut && !std::ranges::all_of(candidates, is_flag)) {
      columns.warnings.push_back(fmt::format(
          "categories are taken from the first {} rows, since the input can be read only once",
          *rows_if_cut));
    }
  }
  warn_of_lost_words(columns, layout, options);
  warn_of_lost_category_channels(columns);
}

}  // namespace radial::table
