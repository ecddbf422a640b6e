// Spells rows as CSV or JSON Lines.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace radial::output {

enum class TableSyntax { csv, jsonl };

class TableWriter {
 public:
  TableWriter(TableSyntax syntax, std::vector<std::string> columns);

  const std::vector<std::string>& columns() const { return columns_; }

  /// `text` as a cell, for cell(). In CSV, text that a spreadsheet would run as a formula gets an
  /// apostrophe in front; a plain number such as -1 needs none.
  std::string spell(std::string_view text) const;

  /// The names of the columns, if the syntax has a line for them.
  void header();

  // Each adds the row's next cell; the last column's ends the line.
  void cell(std::string_view spelled) { close_cell(copy(spelled, open_cell(spelled.size()))); }
  void integer(int64_t value) {
    char* at = open_cell(kLongestNumber);
    close_cell(std::to_chars(at, at + kLongestNumber, value).ptr);
  }
  void real(double value);  ///< With the fewest digits that read back the same.
  void absent() { cell(syntax_ == TableSyntax::csv ? "" : "null"); }

  /// What was written since the last call. It lasts until more is.
  std::string_view take();

 private:
  static constexpr size_t kLongestNumber = 32;

  static char* copy(std::string_view text, char* to) {
    std::memcpy(to, text.data(), text.size());
    return to + text.size();
  }

  char* open_cell(size_t room) {
    const std::string& lead = leads_[column_];
    const size_t needed = size_ + lead.size() + room + line_end_.size();
    if (needed > buffer_.size()) buffer_.resize(2 * needed);
    return copy(lead, buffer_.data() + size_);
  }

  void close_cell(char* end) {
    if (++column_ == leads_.size()) {
      end = copy(line_end_, end);
      column_ = 0;
    }
    size_ = static_cast<size_t>(end - buffer_.data());
  }

  TableSyntax syntax_;
  std::vector<std::string> columns_;
  std::vector<std::string> leads_;  // What precedes each column's cell.
  std::string_view line_end_;
  std::string buffer_;
  size_t size_ = 0;
  size_t column_ = 0;
};

}  // namespace radial::output
