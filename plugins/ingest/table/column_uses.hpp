// Decides what each column of a table is for, from its first rows and the user's options.
#pragma once

#include "plugins/ingest/table/columns.hpp"

namespace radial::table {

/// Categories have their words only if `options.wanted` names them.
Columns assign_columns(const Layout& layout, const Options& options, const Input& input);

}  // namespace radial::table
