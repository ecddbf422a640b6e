#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "radial/run_report.hpp"

namespace radial {

using Json = nlohmann::ordered_json;

Json report_json(const RunReport& report);

/// Indented, with a final newline. Bytes that are not UTF-8, as in a file's name, are replaced.
std::string json_text(const Json& json);

}  // namespace radial
