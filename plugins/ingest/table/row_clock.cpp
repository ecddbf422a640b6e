#include "plugins/ingest/table/row_clock.hpp"

#include <fmt/core.h>

#include <cmath>

#include "plugins/ingest/table/column_hints.hpp"
#include "plugins/ingest/table/stamps.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr double kDay = 86'400;
constexpr double kTimeUnits[] = {1, 1e-3, 1e-6, 1e-9};

double first_value(std::span<const double> values) {
  const auto found = std::ranges::find_if(values, [](double x) { return !std::isnan(x); });
  return found == values.end() ? 0 : *found;
}

double stated_unit(const Layout& layout, const Column& column, size_t index) {
  return time_unit_in(column.unit + " " + column.name + " " +
                      (layout.units.empty() ? "" : layout.units[index]));
}

// The unit under which `value` is a Unix time between 2010 and 2040, or 0.
double epoch_unit(double value) {
  for (const double unit : kTimeUnits) {
    if (value * unit > 1.26e9 && value * unit < 2.21e9) return unit;
  }
  return 0;
}

std::optional<Stamp> first_stamp(const Layout& layout, size_t column) {
  for (const SampleLine& row : layout.rows) {
    if (const auto stamp = parse_stamp(row.cells[column].text)) return stamp;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> StampClock::seconds(std::string_view first, std::string_view second) {
  Stamp whole;
  for (const std::string_view text : {first, second}) {
    if (text.empty()) continue;
    const auto part = parse_stamp(text);
    if (!part) return std::nullopt;
    if (part->has_date()) whole.day = part->day;
    if (part->seconds) whole.seconds = part->seconds;
  }
  const double seconds = whole.seconds.value_or(0);
  if (whole.has_date()) {
    if (!advance_days(whole.day)) return std::nullopt;
  } else if (seconds < last_seconds_ - kDay / 2) {
    ++days_;
  }
  last_seconds_ = seconds;
  if (!origin_) origin_ = seconds;
  constexpr double kMicro = 1e6;  // Rounds away what the subtraction leaves in the last bits.
  return std::round((days_ * kDay + seconds - *origin_) * kMicro) / kMicro;
}

// Only the days between rows matter. Where 01/02 to 02/02 can be a day or a month, it is a day.
bool StampClock::advance_days(const std::array<std::optional<int>, 2>& day) {
  if (!last_day_[0] && !last_day_[1]) last_day_ = day;
  std::optional<int> step;
  for (size_t order = 0; order < day.size(); ++order) {
    if (!day[order] || !last_day_[order]) continue;
    const int days = *day[order] - *last_day_[order];
    if (!step || std::abs(days) < std::abs(*step)) step = days;
  }
  if (!step) return false;
  for (size_t order = 0; order < day.size(); ++order) {
    if (last_day_[order]) last_day_[order] = day[order];
  }
  days_ += *step;
  return true;
}

RowClock::RowClock(const Layout& layout, const std::vector<Column>& columns,
                   const Options& options) {
  choose_columns(layout, columns);
  std::vector<double> seconds;
  if (!columns_.empty()) {
    const Column& column = columns[columns_.front()];
    seconds = reads_stamps_ ? sample_stamps(layout) : sample_numbers(layout, column, options);
    timing_ = measure_timing(seconds, options.rate > 0 ? options.rate : options.wanted_rate);
    if (timing_.reversed) {
      opening_warning_ = fmt::format("{} runs backwards; rows keep the file's order", column.name);
    }
  }
  rate_ = options.rate > 0 ? options.rate : timing_.rate > 0 ? timing_.rate : layout.rate;
  const auto first = std::ranges::find_if(seconds, [](double x) { return !std::isnan(x); });
  if (first != seconds.end())
    start_ = *first - static_cast<double>(first - seconds.begin()) / rate_;
}

// Best is a column of numbers with a stated unit, and of those the one with the smallest numbers,
// which has the most digits left for the fraction. Then a date and time; then any number.
void RowClock::choose_columns(const Layout& layout, const std::vector<Column>& columns) {
  std::optional<size_t> number;
  std::optional<size_t> date;
  std::optional<size_t> clock;
  std::tuple<bool, bool, double> best;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].use != Use::time) continue;
    if (columns[i].kind == CellKind::stamp) {
      const auto stamp = first_stamp(layout, i);
      if (stamp->seconds && !clock) clock = i;
      if (stamp->has_date() && (!date || clock == i)) date = i;
      continue;
    }
    const std::vector<double> values = column_values(layout, i);
    const std::tuple rank{measure_timing(values, 0).rate == 0,
                          stated_unit(layout, columns[i], i) == 0, std::abs(first_value(values))};
    if (!number || rank < best) std::tie(number, best) = std::pair(i, rank);
  }
  const bool doubtful = !number || std::get<0>(best) || std::get<1>(best);
  reads_stamps_ = (clock && doubtful) || (date && !number);
  if (reads_stamps_) {
    columns_ = {clock ? *clock : *date};
    if (date && date != columns_.front()) columns_.push_back(*date);
  } else if (number) {
    columns_ = {*number};
  }
}

std::vector<double> RowClock::sample_stamps(const Layout& layout) {
  std::vector<double> seconds;
  std::vector<std::string_view> cells(layout.width);
  for (const SampleLine& row : layout.rows) {
    for (const size_t column : columns_) cells[column] = row.cells[column].text;
    seconds.push_back(from_stamps(cells).value_or(kNoValue));
  }
  stamps_ = {};
  return seconds;
}

std::vector<double> RowClock::sample_numbers(const Layout& layout, const Column& column,
                                             const Options& options) {
  std::vector<double> values = column_values(layout, columns_.front());
  unit_ = options.time_unit;
  if (unit_ == 0) unit_ = stated_unit(layout, column, columns_.front());
  const double rows_a_unit = measure_timing(values, 0).rate;
  const double known_rate = options.rate > 0 ? options.rate : options.wanted_rate;
  for (const double unit : kTimeUnits) {
    if (unit_ == 0 && std::abs(rows_a_unit / unit - known_rate) < 0.1 * known_rate) unit_ = unit;
  }
  if (unit_ == 0) unit_ = epoch_unit(first_value(values));
  if (unit_ == 0) {
    // Boards count in milliseconds, as does Edge Impulse's "timestamp"; people count in seconds.
    const bool counted = rows_a_unit > 0 && rows_a_unit < 0.9;
    unit_ = counted ? 1e-3 : 1;
    if (counted && options.rate == 0) {
      opening_warning_ = fmt::format(
          "{} has no unit and steps by {:.4g}: taken as milliseconds ({:.4g} Hz); if not, set "
          "time-unit=",
          column.name, 1 / rows_a_unit, rows_a_unit / unit_);
    }
  }
  ticks_a_second_ = std::round(1 / unit_);
  for (double& value : values) value = from_number(value);
  return values;
}

std::optional<double> RowClock::from_stamps(std::span<const std::string_view> cells) {
  if (cells[columns_.front()].empty()) return kNoValue;
  return stamps_.seconds(cells[columns_.front()], columns_.size() > 1 ? cells[columns_[1]] : "");
}

void RowClock::tick(double seconds, RowNotes& notes) {
  if (std::isnan(seconds)) {
    const double start = std::isnan(last_) ? start_ : last_;
    notes.time = rate_ > 0 ? start + rows_since_last_ / rate_ : kNoValue;
    ++rows_since_last_;
    return;
  }
  notes.time = seconds;
  const double step = seconds - std::exchange(last_, seconds);
  const double rows = std::exchange(rows_since_last_, 1);
  if (timing_.rate == 0 || std::isnan(step)) return;
  all_rows_ += rows;
  // A small step back is jitter; a clock that was reset goes back further than a sample.
  if (step > timing_.longest_step * rows || step * timing_.rate < -1) {
    notes.gap = true;
  } else {
    steady_seconds_ += step;
    steady_rows_ += rows;
  }
}

std::optional<std::string> RowClock::closing_warning() const {
  constexpr double kTellingRows = 100;
  const double drift = std::abs(steady_rows_ / steady_seconds_ / timing_.rate - 1);
  if (all_rows_ < kTellingRows || (drift < 0.05 && steady_rows_ > 0.8 * all_rows_)) return {};
  return fmt::format("the sample rate does not stay at the {:.4g} Hz of the first rows",
                     timing_.rate);
}

}  // namespace radial::table
