#pragma once

#include <optional>
#include <string>
#include <vector>

#include "radial/report.hpp"

namespace radial {

using TextRows = std::vector<std::vector<std::string>>;

/// Columns padded to line up, each line indented by `indent` spaces.
std::string aligned(const TextRows& rows, size_t indent = 2);

/// A Markdown table; the first row is its header.
std::string markdown_table(const TextRows& rows);

/// Empty for a text.
std::optional<double> cell_number(const Cell& cell);

/// Reals get six significant digits.
std::string cell_text(const Cell& cell);

/// A node's figures and tables, for a terminal.
std::string report_text(const Report& report, size_t indent = 2);

}  // namespace radial
