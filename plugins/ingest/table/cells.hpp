// Walks along the cells of one line of delimited text.
#pragma once

#include <forward_list>
#include <string>
#include <string_view>

#include "plugins/ingest/table/number_run.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {

struct Dialect {
  char delimiter = ',';  ///< ' ' stands for any run of blanks.
  char decimal = '.';
  bool stamped = false;  ///< A terminal has put a time before each line, with no delimiter after.
  char quote = '"';      ///< Encloses a cell, as a double quote always does.
};

class CellCursor {
 public:
  CellCursor(std::string_view line, Dialect dialect) : dialect_(dialect) {
    // Between commas, a decimal comma needs quotes, which is not the quick way.
    if (dialect.delimiter == dialect.decimal) dialect_.decimal = '.';
    if (dialect.delimiter == ' ') line = trim(line);
    at_ = line.data();
    end_ = line.data() + line.size();
    if (dialect.stamped) split_off_stamp();
  }

  bool done() const { return done_; }

  /// The quick way: reads the next cells while they are bare, finite numbers, and returns how many.
  /// Memory up to `readable` may be looked at; past the line it starts with a line end.
  size_t numbers(std::span<double> values, const char* readable) {
    if (readable - end_ < kNumberRunReach || !stamp_.empty()) return 0;
    const NumberRun run =
        read_number_run({at_, end_}, dialect_.delimiter, dialect_.decimal, values);
    if (run.count > 0) pass(run.rest - 1);
    return run.count;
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
