// Cuts an input into lines of UTF-8, whatever its encoding and line ends.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plugins/ingest/table/decoder.hpp"
#include "plugins/ingest/table/table.hpp"

namespace radial::table {

inline constexpr size_t kMaxLineBytes = size_t{4} << 20;

struct Line {
  std::string_view text;  ///< Without its line end; lasts until the next line is read.
  size_t number = 0;      ///< From 1.
  bool ended = true;      ///< False if the input stops before the line end.
};

class LineReader {
 public:
  LineReader(std::unique_ptr<Input> input, const Options& options);

  /// Passes over blank lines. A line break between a cell's
  /// quotes does not end a line.
  bool next(Line& line);

  /// Whether `next` would return without waiting, after at most `patience`.
  bool ready(Patience patience) { return !live_ || wait_for_line(patience); }

  /// Whether only blank lines are left. Never waits, so a live input may say no wrongly.
  bool finished() const;

  /// Goes back to the first line. All that is read is kept for this, until start_over().
  void rewind();
  /// Rewinds for the last time.
  void start_over();
  size_t bytes_kept() const { return keeping_ ? text_.size() : 0; }

  /// The same text from its first line, or null if the input can be read only once.
  std::unique_ptr<LineReader> reopen(const Options& options) const;

  /// The end of the memory that holds the last line, for parsers that read a word at a time.
  const char* readable() const { return text_.data() + text_.size(); }

  const Input& input() const { return *input_; }

 private:
  bool wait_for_line(Patience patience);
  bool fill();
  void append(std::string_view bytes);
  void unify_line_ends(size_t from);
  size_t line_length(size_t known);
  size_t quoted_length(size_t length);
  std::string_view unread() const { return {text_.data() + position_, readable()}; }

  std::unique_ptr<Input> input_;
  bool live_;
  std::string encoding_;
  bool garbled_;  // Noise is expected, so neither a quote nor a missing line end is trusted.
  std::optional<Decoder> decoder_;
  std::vector<char> chunk_;
  std::string text_;
  size_t position_ = 0;
  size_t lines_read_ = 0;
  bool started_ = false;
  bool exhausted_ = false;
  bool keeping_ = true;
  bool after_return_ = false;
  bool has_quotes_ = false;
};

}  // namespace radial::table
