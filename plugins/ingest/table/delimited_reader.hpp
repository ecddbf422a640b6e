// Reads the rows of delimited text, and passes over the lines that are none.
#pragma once

#include <memory>
#include <set>

#include "plugins/ingest/table/row_clock.hpp"
#include "plugins/ingest/table/row_parser.hpp"

namespace radial::table {

class DelimitedReader final : public Reader {
 public:
  DelimitedReader(std::shared_ptr<LineReader> lines, Layout layout, Columns columns,
                  const Options& options);

  Outcome next(std::span<double> values, RowNotes& notes, Patience patience) override;

  /// Of the last row, in a column that is not read as numbers.
  std::string_view cell(size_t column) const { return parser_.cells()[column]; }

 private:
  const Input& input() const { return lines_->input(); }
  std::optional<size_t> first_used_as(Use use) const;
  size_t cells_needed() const;
  void describe_table();

  bool may_be_row(const Line& line);
  bool holds_names() const;
  bool read_notes(RowNotes& notes);
  void note_unseen(const Line& line);
  void pass_over(const Line& line, const std::string& problem);
  bool may_be_cut(const Line& line) const;
  bool repeats_header(const std::vector<Cell>& cells, size_t from) const;
  bool drop(const Line& line, std::string_view reason);
  Outcome finish();

  std::shared_ptr<LineReader> lines_;
  Layout layout_;
  Columns columns_;
  RowClock clock_;
  MissingMarks missing_;
  bool drop_broken_;
  std::optional<size_t> time_;  // If it is a column of numbers.
  std::optional<size_t> label_ = first_used_as(Use::label);
  std::optional<size_t> group_ = first_used_as(Use::group);
  size_t needed_ = cells_needed();  // A row may end after this many cells.
  RowParser parser_{layout_, columns_, missing_, time_, needed_};

  std::set<size_t> told_of_unseen_;
  bool interrupted_ = false;
  bool totals_are_labels_ = false;  // A word such as "average" began a row that was not the last.
};

}  // namespace radial::table
