// The tables with which a table source describes what it read.
#pragma once

#include <radial/report.hpp>
#include <radial/symbol.hpp>
#include <unordered_map>

#include "plugins/ingest/table/table.hpp"

namespace radial::ingest {

/// A line for each column, or for each long run of columns with one use.
Table column_table(const table::Schema& schema);

Table label_table(const std::unordered_map<Symbol, int64_t>& counts);

}  // namespace radial::ingest
