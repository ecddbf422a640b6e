// Edge Impulse's data acquisition format, in JSON or CBOR: one recording a file.
#pragma once

#include <memory>
#include <string_view>

#include "plugins/ingest/table/table.hpp"

namespace radial::table {

/// Such a file is parsed whole.
inline constexpr size_t kMaxDocumentBytes = size_t{64} << 20;

std::unique_ptr<Reader> read_edge_impulse(std::string_view bytes, std::unique_ptr<Input> input,
                                          const Options& options);

}  // namespace radial::table
