// What tells a line of names from the lines around it.
#pragma once

#include <string_view>

#include "plugins/ingest/table/sample.hpp"

namespace radial::table {

bool is_label_name(std::string_view name);
bool is_comment_name(std::string_view name);

/// Numbers can be names: wavelengths beside "label", or the 0,1,2... that pandas writes. Says
/// whether the line at `index`, which would pass for a row, is such a header, or fails if it may
/// be.
bool is_header_of_numbers(const Sample& sample, size_t index, const Options& options,
                          const Input& input);

/// "doors=2,doors=3" over plain numbers are the names of categories' channels, as tablesink writes
/// them, and no numbers with a key. Makes such cells of the first line text.
void unkey_category_names(Sample& sample);

/// Whether the header is one name short because R's write.table wrote it, which quotes the names of
/// columns and of rows but no number. Without those quotes, any column might be the nameless one.
bool lacks_row_names(const SampleLine& header, std::span<const SampleLine> rows);

/// How much a line looks like names, and not like units or the titles of groups of columns.
size_t name_score(const SampleLine& line, const Options& options);

}  // namespace radial::table
