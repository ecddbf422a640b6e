#pragma once

#include <string>
#include <string_view>

namespace radial {

/// Text as a cell of a CSV file: quoted where it must be, and never a spreadsheet's formula.
std::string csv_cell(std::string_view text);

}  // namespace radial
