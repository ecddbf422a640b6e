// The layout of a table of categories, which has no column of numbers to go by.
#pragma once

#include <optional>

#include "plugins/ingest/table/layout.hpp"

namespace radial::table {

/// Nothing unless nearly all lines have as many cells as the last, and no column is mostly numbers.
std::optional<Layout> find_word_layout(const Sample& sample, const Options& options);

}  // namespace radial::table
