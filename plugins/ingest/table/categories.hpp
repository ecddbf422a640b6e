// Decides which columns of words become channels, when no model says.
#pragma once

#include <memory>

#include "plugins/ingest/table/columns.hpp"

namespace radial::table {

/// Gives each column of words its categories, or the reason why it is left out. If there are any
/// such columns it reads the table ahead, and `options.run` too. `lines` has not started over.
void find_categories(Columns& columns, const Layout& layout, const Options& options,
                     const std::shared_ptr<LineReader>& lines);

}  // namespace radial::table
