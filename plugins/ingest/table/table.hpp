// Reads a table of numbers row by row, in any of the formats that sensors and their tools write.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plugins/ingest/table/input.hpp"

namespace radial::table {

inline constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
inline constexpr size_t kMaxColumns = 65'536;
/// A category's channel is named "colour=red".
inline constexpr char kCategoryMark = '=';

struct Census;

enum class TableFormat { automatic, delimited, libsvm, json, cbor };

/// What the user has settled; the rest is read from the data. A column is given by its name, in
/// any letter case, or by its number: 1 is the first and -1 the last.
struct Options {
  TableFormat format = TableFormat::automatic;
  std::string encoding;  ///< An iconv name. Empty: by the byte-order mark, else UTF-8.
  char delimiter = 0;    ///< ' ' stands for any run of blanks.
  char decimal = 0;
  char quote = '"';  ///< Another that encloses a cell.
  std::optional<bool> header;
  size_t skip = 0;  ///< Lines to pass over first.

  std::vector<std::string> columns;     ///< Picks channels from the header, or names every column.
  std::vector<std::string> categories;  ///< Columns of categories, whatever they look like.
  std::vector<std::string> ignore;
  std::vector<std::string> missing;
  std::string label;
  std::string group;
  std::string time;      ///< "none": no column is the time.
  double time_unit = 0;  ///< Seconds.
  double rate = 0;       ///< Hz.
  size_t width = 0;      ///< Features of a LIBSVM row.
  bool drop_broken = false;
  size_t limit = SIZE_MAX;  ///< No more rows of a file than this will be asked for.

  /// What the reader's consumer expects, where that is known.
  std::vector<std::string> wanted;
  double wanted_rate = 0;
  bool signal = false;  ///< The rows are samples, so words give channels only on request.

  /// The files whose words make up the categories, this one among them. Empty: just this input.
  struct File {
    std::string path;
    std::string_view label;  ///< If all its rows have one.
  };
  std::span<const File> run;
  /// Goes with `run`, and keeps what was counted there for the next file, in case this one fails.
  Census* census = nullptr;

  bool gives_label() const { return !label.empty() || (!run.empty() && !run[0].label.empty()); }

  bool wants_categories() const {
    return !categories.empty() || std::ranges::any_of(wanted, [](auto& name) {
      return name.find(kCategoryMark) != name.npos;
    });
  }
};

/// How a table was understood.
struct Schema {
  struct Column {
    std::string name;
    std::string use;  ///< In words: "channel", "label", "left out: text".
  };

  std::string format;  ///< In words.
  std::vector<Column> columns;
  std::vector<std::string> channels;
  size_t categories = 0;  ///< This many channels, the last, are 1 or 0 for a word.
  double rate = 0;        ///< Hz; 0 if unknown.
  bool named = true;      ///< False if the channels' names only give their places.
  bool timed = false;
  bool labelled = false;
  size_t unwanted = 0;          ///< Columns of numbers that were left out as not `wanted`.
  bool named_by_label = false;  ///< By the format's custom, files are named "<label>.<id>...".
};

/// What a row holds beside its values. The texts last until the next row is read.
struct RowNotes {
  double time = kNoValue;  ///< Seconds.
  std::string_view label;  ///< Empty: unlabelled.
  std::string_view group;
  bool gap = false;  ///< Samples were lost just before this row.
};

/// What was not as it should be, so far.
struct Tally {
  size_t missing_values = 0;
  size_t dropped_lines = 0;
  size_t gaps = 0;
  size_t unseen_categories = 0;
};

enum class Outcome { row, later, end };

class Reader {
 public:
  virtual ~Reader() = default;

  /// Reads a value for each channel, NaN if missing. Says `later` if a live input has sent no row
  /// within `patience`. Throws ReadError.
  virtual Outcome next(std::span<double> values, RowNotes& notes, Patience patience) = 0;

  const Schema& schema() const { return schema_; }
  const Tally& tally() const { return tally_; }

  /// What the user should know, and has not been told yet.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 protected:
  Schema schema_;
  Tally tally_;
  std::vector<std::string> warnings_;
};

}  // namespace radial::table
