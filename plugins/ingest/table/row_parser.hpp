// Turns the cells of one line into the values of its channels.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plugins/ingest/table/columns.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {

class RowParser {
 public:
  /// `time` is a column to read as a number, though it is no channel. A line may end after
  /// `needed` cells. The layout, columns and marks must outlive the parser.
  RowParser(const Layout& layout, const Columns& columns, const MissingMarks& missing,
            std::optional<size_t> time, size_t needed);

  /// False if the line is no sound row. Memory up to `readable` may be looked at.
  bool parse(std::string_view line, const char* readable, std::span<double> values);

  // Of the last line, for as long as that lasts.
  double number(size_t column) const { return numbers_[column]; }
  /// Only for the columns that are not read as numbers, or are `unseen`.
  std::span<const std::string_view> cells() const { return cells_; }
  size_t missing_values() const { return missing_values_; }
  /// The columns whose word is none of their categories, or neither yes nor no.
  std::span<const size_t> unseen() const { return unseen_; }
  const std::string& problem() const { return problem_; }

 private:
  struct Categories {
    size_t column;
    size_t count;
    std::map<std::string_view, size_t, BeforeInAnyCase> places;
  };

  bool read_cells(const char* readable);
  bool read_spelled(std::string_view text, size_t index);
  bool check_blanks();
  void write_categories(std::span<double> values);
  bool refuse(std::string problem);
  bool refuse_width(size_t found);

  const Layout& layout_;
  const Columns& columns_;
  const MissingMarks& missing_;
  size_t needed_;
  std::vector<size_t> run_of_numbers_;  // How many columns of numbers start at each column.
  std::vector<size_t> blanks_;
  std::vector<Categories> categories_;

  std::optional<CellCursor> cursor_;  // It may own a cell's text.
  std::vector<double> numbers_;
  std::vector<std::string_view> cells_;
  size_t missing_values_ = 0;
  std::vector<size_t> unseen_;
  std::string problem_;
};

}  // namespace radial::table
