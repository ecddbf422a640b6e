// Walks along the cells of one line of delimited text.
#pragma once

#include <forward_list>
#include <string>
#include <string_view>

#include "plugins/ingest/table/short_decimal.hpp"

namespace radial::table {

struct Dialect {
  char delimiter = ',';  ///< ' ' stands for any run of blanks.
  char decimal = '.';
  bool stamped = false;  ///< A terminal has put a time before each line, with no delimiter after.
};

class CellCursor {
 public:
  CellCursor(std::string_view line, Dialect dialect);

  bool done() const { return done_; }

  /// The quick way: reads the next cell if it is a bare, finite number, and otherwise stays put.
  /// Memory up to `readable` may be looked at; past the line it starts with a line end.
  [[gnu::always_inline]] bool number(double& value, const char* readable) {
    while (at_ != end_ && *at_ == ' ') ++at_;
    const char* stop = nullptr;
    if (readable - at_ >= kShortDecimalReach)
      stop = read_short_decimal(at_, dialect_.decimal, value);
    if (!ends_cell(stop)) {
      stop = read_long_number(value);
      if (!ends_cell(stop)) return false;
    }
    pass(stop);
    return true;
  }

  /// Reads the next cell, without padding or quotes. The text lasts as long as line and cursor.
  std::string_view text();

 private:
  void pass(const char* stop) {
    done_ = stop == end_;
    at_ = done_ ? stop : stop + 1;
  }
  bool ends_cell(const char* stop) const {
    return stop != nullptr && (stop == end_ || *stop == dialect_.delimiter);
  }
  const char* read_long_number(double& value) const;
  const char* find_delimiter(const char* from) const;
  bool take_quoted(std::string_view& cell);
  void split_off_stamp();

  const char* at_;
  const char* end_;
  Dialect dialect_;
  bool done_ = false;
  std::string_view stamp_;
  std::forward_list<std::string> unescaped_;
};

}  // namespace radial::table
