// Parses JSON or CBOR in memory that stays in proportion: the rows never become a tree.
#pragma once

#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>

#include "plugins/ingest/table/table.hpp"

namespace radial::table {

inline constexpr size_t kMaxSensors = 4096;

/// The list "values". A row is a list of cells, or a single one.
struct ValueRows {
  struct Stray {
    size_t row;
    std::string found;  ///< For a message.
  };

  size_t count = 0;
  size_t width = 0;                     ///< Of the first row.
  std::optional<size_t> next_width;     ///< Of the first row that differs, at which `count` stops.
  std::deque<double> cells;             ///< NaN where there is no number. It grows without a copy.
  std::map<size_t, Stray> first_stray;  ///< By column: neither a number nor a mark for missing.
};

struct Document {
  nlohmann::json outline;  ///< With null in place of the rows.
  ValueRows rows;
};

/// `input` reports bad syntax, and what is too deep or too large to be a table's outline.
Document parse_document(std::string_view bytes, const Input& input, const Options& options);

}  // namespace radial::table
