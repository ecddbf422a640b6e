#include "plugins/ingest/table_source.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plugins/ingest/table/text.hpp"
#include "plugins/ingest/table_report.hpp"

namespace radial::ingest {
namespace {

constexpr table::Patience kPatience{50};
constexpr size_t kValuesInPacket = 16 << 10;  // 128 KB, which stays in the L2 cache.
constexpr size_t kMostRowsInPacket = 2048;

void add(table::Tally& sum, const table::Tally& more) {
  sum.missing_values += more.missing_values;
  sum.dropped_lines += more.dropped_lines;
  sum.gaps += more.gaps;
  sum.unseen_categories += more.unseen_categories;
}

}  // namespace

Symbol SymbolCache::look_up(std::string_view text) {
  // Undoes the apostrophe that keeps a spreadsheet from taking a label for a formula.
  if (text.starts_with('\'') && text.find_first_of("=+-@") == 1) text.remove_prefix(1);
  if (const auto found = known_.find(text); found != known_.end()) return last_ = found->second;
  if (!table::is_utf8(text)) {
    throw InputError(fmt::format("{} is not UTF-8; set encoding=", table::shown(text)));
  }
  last_ = Symbol(text);
  known_.emplace(last_.text(), last_);
  return last_;
}

void TableSource::prepare() {
  if (*delimiter_ == ',' && *decimal_ == ',') {
    throw UsageError("delimiter and decimal cannot both be comma");
  }
}

table::Options TableSource::options() const {
  table::Options options{.encoding = encoding_.optional().value_or(""),
                         .delimiter = *delimiter_,
                         .decimal = *decimal_,
                         .header = header_.optional(),
                         .skip = static_cast<size_t>(*skip_),
                         .columns = columns_.optional().value_or(Names()),
                         .categories = categories_.optional().value_or(Names()),
                         .ignore = ignore_.optional().value_or(Names()),
                         .missing = missing_.optional().value_or(Names()),
                         .label = label_.optional().value_or(""),
                         .group = group_.optional().value_or(""),
                         .time = time_.optional().value_or(""),
                         .time_unit = *time_unit_ > 0 ? 0 : std::pow(10.0, *time_unit_),
                         .rate = rate_.optional().value_or(0),
                         .limit = static_cast<size_t>(limit_.optional().value_or(INT64_MAX)),
                         .wanted = out_.wish().channels,
                         .wanted_rate = out_.wish().rate,
                         .signal = out_.wish().use != RowUse::vectors};
  // With no model to follow, later files follow the first.
  if (options.wanted.empty() && first_schema_) {
    options.wanted = first_schema_->channels;
    options.wanted_rate = first_schema_->rate;
  }
  return options;
}

std::unique_ptr<table::Opener> TableSource::opener_for(const Item& item) {
  table::Options chosen = options();
  auto input = connect(item, chosen);
  input_name_ = input->name();
  return std::make_unique<table::Opener>(std::move(input), std::move(chosen));
}

Names TableSource::channels_found_in(std::span<const Item> items) {
  if (!out_.wish().channels.empty()) return {};
  for (const Item& item : items) {
    try {
      const auto opener = opener_for(item);
      std::unique_ptr<table::Reader> reader;
      while (!reader) reader = opener->open(kPatience);
      return reader->schema().channels;
    } catch (const table::ReadError&) {
      continue;  // It fails by name when its turn comes.
    }
  }
  return {};
}

void TableSource::open(const Item& item) {
  end_item();
  try {
    opener_ = opener_for(item);
  } catch (const table::ReadError& error) {
    throw InputError(error.what());
  }
}

bool TableSource::read(Step& step) {
  try {
    if (!reader_ && !start_reading(step.item())) return true;
    const bool more = fill(step.write(out_));
    for (const std::string& warning : reader_->take_warnings()) warn(warning);
    if (!more) end_item();
    return more;
  } catch (const table::ReadError& error) {
    throw InputError(error.what());
  }
}

bool TableSource::start_reading(const Item& item) {
  reader_ = opener_->open(kPatience);
  if (!reader_) return false;
  const table::Schema& schema = reader_->schema();
  check_channels(schema);
  item_mark_ = {.label = label_of(item, schema), .group = item.group};
  scales_ = scale_.optional().value_or(Numbers());
  const Names numbers(schema.channels.begin(),
                      schema.channels.end() - ptrdiff_t(schema.categories));
  if (scales_.size() == 1) scales_.assign(numbers.size(), scale_->front());
  if (!scales_.empty() && scales_.size() != numbers.size()) {
    throw InputError(fmt::format("{}: scale= has {} factors for the channels {}", input_name_,
                                 scales_.size(), table::listed(numbers)));
  }
  Format format{.kind = Kind::reals,
                .named = schema.named && (first_schema_->named || !out_.wish().channels.empty()),
                .timed = schema.timed,
                .labelled = schema.labelled || !item_mark_.label.empty(),
                .rate = schema.rate};
  for (const std::string& channel : schema.channels) format.channels.push_back({channel});
  out_.set_format(std::move(format));
  return true;
}

void TableSource::check_channels(const table::Schema& schema) {
  if (!first_schema_) {
    first_schema_ = schema;
    first_name_ = input_name_;
    if (out_.wish().channels.empty())
      leaks_ = LeakWatch(schema.channels.size() - schema.categories);
  } else if (!out_.wish().channels.empty()) {
    return;
  } else if (!std::ranges::equal(schema.channels, first_schema_->channels, table::same_word)) {
    throw InputError(fmt::format("{}: expected the channels of {} ({}) but found {}", input_name_,
                                 first_name_, table::listed(first_schema_->channels),
                                 table::listed(schema.channels)));
  } else if (schema.unwanted > first_schema_->unwanted) {
    warn(fmt::format("{}: left out the columns that {} lacks", input_name_, first_name_));
  }
}

bool TableSource::fill(Reals& rows) {
  rows.width = reader_->schema().channels.size();
  const int64_t left = limit_.optional().value_or(INT64_MAX) - item_mark_.index;
  const size_t most =
      std::min(std::clamp(kValuesInPacket / rows.width, size_t{1}, kMostRowsInPacket),
               static_cast<size_t>(left));
  rows.values.resize(most * rows.width);
  table::RowNotes notes;
  auto outcome = table::Outcome::row;
  while (rows.rows() < most) {
    // Only the first row is waited for, so a live row goes on at once.
    const std::span<double> values = rows.row(rows.rows());
    outcome = reader_->next(values, notes, rows.rows() == 0 ? kPatience : table::Patience());
    if (outcome != table::Outcome::row) break;
    for (size_t i = 0; i < scales_.size(); ++i) values[i] *= scales_[i];
    write_mark(notes, rows.marks.emplace_back());
  }
  rows.values.resize(rows.rows() * rows.width);
  count_rows(rows);
  leaks_.see(rows);
  return outcome != table::Outcome::end && static_cast<int64_t>(rows.rows()) < left;
}

// Field by field: a Mark made apart and then copied stalls the processor, for a tenth of a row's
// time.
void TableSource::write_mark(const table::RowNotes& notes, Mark& mark) {
  mark.index = item_mark_.index++;
  mark.time = notes.time;
  mark.gap = notes.gap;
  try {
    mark.label = item_mark_.label.empty() ? labels_(notes.label) : item_mark_.label;
    mark.group = item_mark_.group.empty() ? groups_(notes.group) : item_mark_.group;
  } catch (const Error& error) {
    throw InputError(fmt::format("{}: row {}: {}", input_name_, item_mark_.index, error.what()));
  }
}

void TableSource::count_rows(const Reals& rows) {
  rows_ += static_cast<int64_t>(rows.rows());
  for (auto run = rows.marks.begin(); run != rows.marks.end();) {
    const auto end =
        std::find_if(run, rows.marks.end(), [&](const Mark& m) { return m.label != run->label; });
    label_counts_[run->label] += end - run;
    run = end;
  }
}

void TableSource::end_item() {
  if (reader_) add(tally_, reader_->tally());
  reader_.reset();
  opener_.reset();
}

void TableSource::finish() {
  Names names;
  for (const size_t channel : leaks_.leaks()) names.push_back(first_schema_->channels[channel]);
  if (names.empty() || names.size() == first_schema_->channels.size()) return;
  warn(fmt::format("{} has one value for each label; if it is the label's code, see ignore=",
                   table::listed(names)));
}

void TableSource::report(Report& report) const {
  if (!first_schema_) return;
  table::Tally tally = tally_;
  if (reader_) add(tally, reader_->tally());
  report.add("format", first_schema_->format);
  report.add("rows", rows_);
  report.add("channels", first_schema_->channels.size());
  if (first_schema_->rate > 0) report.add("rate", first_schema_->rate, "Hz");
  report.add("missing_values", tally.missing_values);
  report.add("dropped_lines", tally.dropped_lines);
  report.add("gaps", tally.gaps);
  if (first_schema_->categories + tally.unseen_categories > 0)
    report.add("unseen_categories", tally.unseen_categories);
  if (tally.unseen_categories > 0) {
    report.summary.push_back(fmt::format("unseen categories: {}", tally.unseen_categories));
  }
  if (tally.dropped_lines > 0) {
    report.summary.push_back(fmt::format("lines dropped: {}", tally.dropped_lines));
  }
  report.tables.push_back(column_table(*first_schema_));
  if (label_counts_.size() > label_counts_.count(Symbol())) {
    report.tables.push_back(label_table(label_counts_));
  }
}

}  // namespace radial::ingest
