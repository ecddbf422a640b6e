// Matches a table's columns to the channels that the user picked, or that a model wants.
#pragma once

#include "plugins/ingest/table/columns.hpp"

namespace radial::table {

/// Lists the channels: `options.columns` if `picking`, else those of `options.wanted` if the table
/// has them, else all there are.
void bind_channels(Columns& columns, bool picking, const Layout& layout, const Options& options,
                   const Input& input);

}  // namespace radial::table
