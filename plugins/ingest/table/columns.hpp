// Decides what each column of a table is for.
#pragma once

#include <string>
#include <vector>

#include "plugins/ingest/table/layout.hpp"

namespace radial::table {

enum class Use {
  channel,
  time,  ///< Any date or time; the row's clock picks among them.
  label,
  group,
  blank,  ///< Empty as far as was seen.
  text,
  index,
  identifier,
  ignored,
  unwanted,
};

struct Column {
  std::string name;
  Use use = Use::channel;
  CellKind kind = CellKind::empty;  ///< What its cells mostly hold.
  std::string key;                  ///< What stands before each number, as in "ax:1.5".
  std::string unit;                 ///< What stands after each number.
  bool flags = false;               ///< Its words are all true or false, yes or no.
  size_t channel = 0;               ///< Its place among the channels, if it is one.
};

struct Columns {
  std::vector<Column> all;
  bool named = true;
  std::vector<std::string> warnings;
};

/// Where `lines` can be read twice, looks further on for columns that start empty.
Columns assign_columns(const Layout& layout, const Options& options, const LineReader& lines);

std::string_view describe(Use use);

}  // namespace radial::table
