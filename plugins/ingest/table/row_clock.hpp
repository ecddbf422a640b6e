// Gives each row of delimited text its time, and finds the gaps.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plugins/ingest/table/columns.hpp"
#include "plugins/ingest/table/timing.hpp"

namespace radial::table {

/// Turns dates and times of day into seconds since the first of them.
class StampClock {
 public:
  /// Each text holds a date, a time of day, both or nothing. Nothing comes of one that is neither.
  std::optional<double> seconds(std::string_view first, std::string_view second);

 private:
  bool advance_days(const std::array<std::optional<int>, 2>& day);

  std::array<std::optional<int>, 2> last_day_;  // By each order of day and month still possible.
  std::optional<double> origin_;
  double last_seconds_ = 0;
  double days_ = 0;
};

class RowClock {
 public:
  RowClock(const Layout& layout, const std::vector<Column>& columns, const Options& options);

  /// The column of numbers that holds the time, or the one or two of dates and times; or none.
  const std::vector<size_t>& columns() const { return columns_; }
  bool reads_stamps() const { return reads_stamps_; }
  std::optional<size_t> number_column() const {
    return columns_.empty() || reads_stamps_ ? std::nullopt : std::optional(columns_.front());
  }
  double rate() const { return rate_; }

  /// Divides, since 1e-3 is not exact and 1000 is.
  double from_number(double value) const {
    return unit_ < 1 ? value / ticks_a_second_ : value * unit_;
  }
  /// `cells` has a text for each column of the table.
  std::optional<double> from_stamps(std::span<const std::string_view> cells);

  /// Sets the time and gap of the next row. If `seconds` is NaN the time follows from the rate.
  void tick(double seconds, RowNotes& notes);

  /// What the user should know: about the first rows at first, about all rows at the end.
  std::optional<std::string> opening_warning() const { return opening_warning_; }
  std::optional<std::string> closing_warning() const;

 private:
  void choose_columns(const Layout& layout, const std::vector<Column>& columns);
  std::vector<double> sample_stamps(const Layout& layout);
  std::vector<double> sample_numbers(const Layout& layout, const Column& column,
                                     const Options& options);

  std::vector<size_t> columns_;
  bool reads_stamps_ = false;
  StampClock stamps_;
  double unit_ = 1;
  double ticks_a_second_ = 1;
  Timing timing_;
  double rate_ = 0;
  std::optional<std::string> opening_warning_;

  double start_ = 0;  // The first row's time, should it have none.
  double last_ = kNoValue;
  double rows_since_last_ = 0;
  double steady_seconds_ = 0;  // Outside gaps.
  double steady_rows_ = 0;
  double all_rows_ = 0;
};

}  // namespace radial::table
