// The first lines of a table, from which its layout is worked out.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "plugins/ingest/table/cells.hpp"
#include "plugins/ingest/table/lines.hpp"
#include "plugins/ingest/table/numbers.hpp"

namespace radial::table {

struct Cell {
  std::string text;
  CellKind kind = CellKind::empty;
  std::optional<double> bare;  ///< If it is a number with nothing around it, and no decimal comma.

  bool is_value() const {
    return kind == CellKind::number || kind == CellKind::odd || kind == CellKind::stamp;
  }
};

struct SampleLine {
  std::string text;
  size_t number = 0;
  std::vector<Cell> cells;  ///< Once the dialect is known.

  size_t values() const;
  size_t used_width() const;  ///< Without the empty cells at the end.
};

using Sample = std::vector<SampleLine>;

/// Gathers the first lines. A live input is given only a moment more once rows are coming.
class Sampler {
 public:
  /// True when the sample is complete; false if a live input has not sent enough yet.
  bool gather(LineReader& lines, const Options& options, Patience patience);

  Sample take() { return std::move(sample_); }

 private:
  Sample sample_;
  size_t bytes_ = 0;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
};

std::vector<Cell> split_cells(std::string_view line, Dialect dialect, const MissingMarks& missing);

/// The delimiter under which most of the last lines read as numbers. Leaves the decimal mark open.
Dialect find_dialect(const Sample& sample, const Options& options);

}  // namespace radial::table
