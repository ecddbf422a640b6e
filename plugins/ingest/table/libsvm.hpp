// LIBSVM's sparse rows: "label index:value index:value ...".
#pragma once

#include <memory>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

bool looks_like_libsvm(const Sample& sample);

/// Feature k becomes the channel "fk". A label such as "1;50.0" ends at its semicolon.
std::unique_ptr<Reader> read_libsvm(std::unique_ptr<LineReader> lines, const Sample& sample,
                                    const Options& options);

}  // namespace radial::table
