// What a column's name and first values suggest, when the user has not said what it is for.
#pragma once

#include <span>
#include <string_view>

#include "plugins/ingest/table/columns.hpp"

namespace radial::table {

/// A column as the sample shows it, with no use decided yet.
Column profile(const Layout& layout, size_t index);

/// The numbers of one column of the sample; NaN where there is none.
std::vector<double> column_values(const Layout& layout, size_t column);

/// The seconds in the unit that `text` names ("ms", "elapsed (min)"), or 0.
double time_unit_in(std::string_view text);

/// A column of words is `text` until the whole of it is known.
Use guess_use(const Column& column, const Layout& layout, size_t index);
/// The same, for a column that is no label whatever its name.
Use guess_use_as_feature(const Column& column, const Layout& layout, size_t index);

/// For a first column with no name: index if it counts, time if it rises steadily, else channel.
Use guess_leading_use(std::span<const double> values);

/// Whether the values go up by one on every row, and there are enough to mean something.
bool counts_rows(const Layout& layout, size_t column);

/// Whether it is a category's channel, as in a table's copy: 0 and 1 under a name like
/// "colour=red".
bool is_category_channel(const Column& column, const Layout& layout, size_t index);

/// Whether a column holds a few words again and again, unlike names or remarks.
bool repeats_words(const Layout& layout, size_t column);

}  // namespace radial::table
