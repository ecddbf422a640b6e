// Tells decimal marks from thousands separators.
#pragma once

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

struct NumberStyle {
  char decimal = '.';
  bool grouped = false;  ///< The other mark is known to separate thousands.
};

/// `rows` all have one width. Fails where 1,234 or 1.234 could be read both ways.
NumberStyle find_number_style(const Sample& rows, Dialect dialect, const Input& input);

/// Reads a cell in that style. The other decimal mark does as well where it cannot be a thousands
/// separator. The quantity's texts lie in `text`.
std::optional<Quantity> parse_styled(std::string_view text, NumberStyle style);

}  // namespace radial::table
