#include "plugins/ingest/table/delimited.hpp"

#include <fmt/core.h>

#include "plugins/ingest/table/categories.hpp"
#include "plugins/ingest/table/column_hints.hpp"
#include "plugins/ingest/table/column_uses.hpp"
#include "plugins/ingest/table/delimited_reader.hpp"
#include "plugins/ingest/table/header.hpp"

namespace radial::table {
namespace {

// A named column that starts empty may be a rare channel or a label: its first cell tells.
void look_into_blanks(Columns& columns, const Layout& layout, const Options& options,
                      const LineReader& source) {
  std::vector<bool> open(layout.width);
  for (size_t i = 0; i < layout.names.size(); ++i) {
    const Column& column = columns.all[i];
    const bool all_missing = column.use == Use::channel && column.kind == CellKind::missing;
    open[i] = (column.use == Use::blank || all_missing) && !layout.names[i].empty();
  }
  auto left = std::ranges::count(open, true);
  const auto lines = left > 0 ? source.reopen(options) : nullptr;
  const MissingMarks missing(options.missing);
  for (Line line; left > 0 && lines && lines->next(line);) {
    if (line.number <= layout.rows.back().number) continue;
    CellCursor cursor(line.text, layout.dialect);
    for (size_t i = 0; i < open.size() && !cursor.done(); ++i) {
      const std::string_view text = cursor.text();
      if (!open[i] || missing.has(text) || text == layout.names[i]) continue;
      columns.all[i].use = kind_of(text, missing) == CellKind::number ? Use::channel : Use::text;
      open[i] = false;
      --left;
    }
  }
  columns.numbers = columns.used_as(Use::channel);
}

void warn_of_blanks_and_counters(Columns& columns, const Layout& layout) {
  for (size_t i = 0; i < layout.width; ++i) {
    const Column& column = columns.all[i];
    if (column.use == Use::blank && !layout.names.empty() && !layout.names[i].empty() &&
        !is_comment_name(column.name)) {
      columns.warnings.push_back(column.name + " is empty, so it is left out");
    }
    if (column.use == Use::channel && layout.width > 1 && counts_rows(layout, i)) {
      columns.warnings.push_back(fmt::format(
          "{0} goes up by one on every row; if it is a counter, leave it out with ignore={0}",
          column.name));
    }
  }
}

}  // namespace

std::unique_ptr<Reader> read_delimited(std::shared_ptr<LineReader> lines, Sample sample,
                                       const Options& options) {
  const Input& input = lines->input();
  Layout layout = find_layout(std::move(sample), options, input);
  Columns columns = assign_columns(layout, options, input);
  if (!columns.bound) {
    look_into_blanks(columns, layout, options, *lines);
    warn_of_blanks_and_counters(columns, layout);
  }
  if (options.wanted.empty()) find_categories(columns, layout, options, lines);
  const size_t channels = columns.channel_names().size();
  if (channels == 0) {
    std::vector<std::string> uses;
    for (const Column& column : columns.all)
      uses.push_back(fmt::format("{} ({})", column.name, describe(column.use)));
    input.fail(layout.header_line,
               "no column is left to be a channel; pick some with columns= or categories= from " +
                   listed(uses));
  }
  if (channels > kMaxColumns) input.fail(0, fmt::format("over {} channels", kMaxColumns));
  lines->start_over();
  return std::make_unique<DelimitedReader>(std::move(lines), std::move(layout), std::move(columns),
                                           options);
}

}  // namespace radial::table
