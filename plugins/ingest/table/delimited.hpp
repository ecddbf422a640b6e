// CSV and its relatives.
#pragma once

#include <memory>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

std::unique_ptr<Reader> read_delimited(std::unique_ptr<LineReader> lines, Sample sample,
                                       const Options& options);

}  // namespace radial::table
