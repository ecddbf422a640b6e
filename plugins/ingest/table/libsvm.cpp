#include "plugins/ingest/table/libsvm.hpp"

#include <fmt/core.h>

#include <charconv>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

struct Pair {
  size_t index = 0;
  std::string_view value;
};

std::optional<Pair> split_pair(std::string_view word) {
  Pair pair;
  const char* end = word.data() + word.size();
  const auto [colon, error] = std::from_chars(word.data(), end, pair.index);
  if (error != std::errc() || colon == end || *colon != ':') return std::nullopt;
  pair.value = {colon + 1, end};
  return pair;
}

// Removes the next word from `rest`. It is empty at the end of the line, and at a comment.
std::string_view take_word(std::string_view& rest) {
  const auto* start = std::ranges::find_if_not(rest, is_blank);
  const auto* stop = std::find_if(start, rest.end(), is_blank);
  rest = {stop, rest.end()};
  return start != stop && *start == '#' ? std::string_view() : std::string_view(start, stop);
}

// The indices that a file uses; most start at 1, some at 0.
struct IndexRange {
  size_t first = 1;
  size_t last = 0;

  // Indices ascend, so the first and last pair of a line are enough.
  void widen(std::string_view line) {
    line = line.substr(0, line.find('#'));
    for (const size_t colon : {line.find(':'), line.rfind(':')}) {
      if (colon == line.npos) return;
      const auto pair = split_pair(line.substr(line.find_last_of(" \t", colon) + 1));
      if (!pair) continue;
      first = std::min(first, pair->index);
      last = std::max(last, pair->index);
    }
  }
};

class LibsvmReader final : public Reader {
 public:
  LibsvmReader(std::unique_ptr<LineReader> lines, const Sample& sample, const Options& options)
      : lines_(std::move(lines)), missing_(options.missing), skip_(options.skip) {
    if (!options.columns.empty() || !options.ignore.empty() || !options.group.empty() ||
        !options.categories.empty()) {
      lines_->input().fail(
          0, "a LIBSVM file has no columns for columns=, categories=, ignore= or group=");
    }
    schema_ = {
        .format = "LIBSVM", .rate = options.rate, .timed = options.rate > 0, .labelled = true};
    if (options.wanted.empty()) {
      name_channels(find_range(sample, options));
    } else {
      schema_.channels = options.wanted;
      IndexRange seen;
      for (const SampleLine& line : sample) seen.widen(line.text);
      first_ = same_word(options.wanted.front(), "f0") ? 0 : seen.first;
      check_wanted_order();
    }
    schema_.columns = {{"label", "label"}};
    for (const std::string& name : schema_.channels) schema_.columns.push_back({name, "channel"});
  }

  Outcome next(std::span<double> values, RowNotes& notes, Patience patience) override {
    for (Line line; lines_->ready(std::exchange(patience, {}));) {
      if (!lines_->next(line)) return Outcome::end;
      std::string_view rest = line.text;
      const std::string_view label = take_word(rest);
      if (label.empty() || line.number <= skip_) continue;
      const bool labelled = !split_pair(label);
      notes = {.label = labelled ? label.substr(0, label.find(';')) : ""};
      if (schema_.timed) notes.time = rows_++ / schema_.rate;
      read_pairs(labelled ? rest : line.text, line.number, values, notes);
      if (labelled && line.text.find(':') == line.text.npos && !parse_number(notes.label)) {
        lines_->input().fail(line.number, "expected a row but found " + shown(line.text));
      }
      return Outcome::row;
    }
    return Outcome::later;
  }

 private:
  IndexRange find_range(const Sample& sample, const Options& options) const {
    IndexRange range;
    if (const auto again = options.width == 0 ? lines_->reopen(options) : nullptr) {
      for (Line line; again->next(line);) range.widen(line.text);
    }
    for (const SampleLine& line : sample) range.widen(line.text);
    if (options.width > 0) range.last = range.first + options.width - 1;
    return range;
  }

  void name_channels(IndexRange range) {
    if (range.last < range.first || range.last - range.first >= kMaxColumns) {
      lines_->input().fail(0, fmt::format("expected 1 to {} features but the last index is {}",
                                          kMaxColumns, range.last));
    }
    first_ = range.first;
    for (size_t k = range.first; k <= range.last; ++k) {
      schema_.channels.push_back(fmt::format("f{}", k));
    }
  }

  // Pairs go to channels by place, which would be wrong if the model's were "f2, f1".
  void check_wanted_order() const {
    for (size_t i = 0; i < schema_.channels.size(); ++i) {
      const std::string_view name = schema_.channels[i];
      const auto number = name.starts_with('f') ? parse_number(name.substr(1)) : std::nullopt;
      if (!number || *number == static_cast<double>(first_ + i)) continue;
      lines_->input().fail(0, fmt::format("feature {} would be read as {}", first_ + i, name));
    }
  }

  void read_pairs(std::string_view rest, size_t line, std::span<double> values, RowNotes& notes) {
    std::ranges::fill(values, 0.0);
    size_t least = first_;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
      if (word.starts_with("qid:")) {
        notes.group = word.substr(4);
        continue;
      }
      const auto pair = split_pair(word);
      const auto value = pair ? parse_number(pair->value) : std::nullopt;
      if (!pair || pair->index < least || (!value && !missing_.has(pair->value))) {
        lines_->input().fail(line, fmt::format("expected index:number, with an index of {} or "
                                               "more, but found {}",
                                               least, shown(word)));
      }
      if (pair->index - first_ >= values.size()) {
        lines_->input().fail(line, fmt::format("feature {} is past the {} expected; train with "
                                               "width= set to the number of features",
                                               pair->index, values.size()));
      }
      const bool absent = !value || missing_.has(*value);
      values[pair->index - first_] = absent ? kNoValue : *value;
      tally_.missing_values += absent ? 1 : 0;
      least = pair->index + 1;
    }
  }

  std::unique_ptr<LineReader> lines_;
  MissingMarks missing_;
  size_t skip_;
  size_t first_ = 1;
  double rows_ = 0;
};

}  // namespace

bool looks_like_libsvm(const Sample& sample) {
  constexpr size_t kLinesToSee = 16;
  size_t with_pairs = 0;
  size_t others = 0;
  for (const SampleLine& line : std::span(sample).first(std::min(sample.size(), kLinesToSee))) {
    std::string_view rest = line.text;
    if (take_word(rest).empty()) continue;
    std::string_view word = take_word(rest);
    if (word.starts_with("qid:")) word = take_word(rest);
    if (word.empty()) continue;
    // "2024-01-31 12:30 21.5" has one word like a pair, but not two.
    const auto pair = split_pair(word);
    const std::string_view following = take_word(rest);
    const bool sparse = pair && pair->value.find_first_of(":,;") == word.npos &&
                        (following.empty() || split_pair(following));
    ++(sparse ? with_pairs : others);
  }
  return with_pairs > others;
}

std::unique_ptr<Reader> read_libsvm(std::unique_ptr<LineReader> lines, const Sample& sample,
                                    const Options& options) {
  return std::make_unique<LibsvmReader>(std::move(lines), sample, options);
}

}  // namespace radial::table
