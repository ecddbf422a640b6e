#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "plugins/ingest/table/input.hpp"
#include "plugins/ingest/table/table.hpp"

namespace radial::table {

/// Parses JSON or CBOR whole. `input` reports bad syntax, and nesting past the limit.
nlohmann::json parse_document(std::string_view bytes, const Input& input, TableFormat format);

}  // namespace radial::table
