// CSV and its relatives.
#pragma once

#include <memory>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

/// `sample` came from `lines`, which has not started over yet.
std::unique_ptr<Reader> read_delimited(std::shared_ptr<LineReader> lines, Sample sample,
                                       const Options& options);

}  // namespace radial::table
