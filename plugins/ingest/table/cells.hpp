// Walks along the cells of one line of delimited text.
#pragma once

#include <fast_float/fast_float.h>

#include <cmath>
#include <forward_list>
#include <string>
#include <string_view>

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
  [[gnu::always_inline]] bool number(double& value) {
    const char* start = at_;
    while (start != end_ && *start == ' ') ++start;
    const auto [stop, error] = fast_float::from_chars_advanced(
        start, end_, value, fast_float::parse_options(fast_float::general, dialect_.decimal));
    if (error != std::errc() || !std::isfinite(value)) return false;
    if (stop != end_ && *stop != dialect_.delimiter) return false;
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
