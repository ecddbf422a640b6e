#include "plugins/ingest/table/word_table.hpp"

#include <ranges>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

Layout split_table(Sample lines, Dialect dialect, const MissingMarks& missing) {
  constexpr size_t kTitleLines = 4;
  for (SampleLine& line : lines) line.cells = split_cells(line.text, dialect, missing);
  const size_t all = lines.size();
  // A note may end the table.
  const size_t width = std::max(lines.back().cells.size(), lines[all / 2].cells.size());
  std::erase_if(lines, [&](const SampleLine& line) { return line.cells.size() != width; });
  if (all - lines.size() > std::min(all / 2, kTitleLines + all / 10)) return {};
  // A spreadsheet pads a title with delimiters.
  lines.erase(lines.begin(), std::ranges::find_if(lines, [&](const SampleLine& line) {
                return 2 * line.used_width() > width;
              }));
  return {.dialect = dialect, .width = lines.empty() ? 0 : width, .rows = std::move(lines)};
}

bool holds_only_words(const Layout& layout) {
  bool has_words = false;
  for (size_t i = 0; i < layout.width; ++i) {
    const auto is_mostly = [&](auto test) {
      const auto passes = [&](const SampleLine& row) { return test(row.cells[i]); };
      return 2 * std::ranges::count_if(layout.rows, passes) >= std::ssize(layout.rows);
    };
    if (is_mostly([](const Cell& cell) { return cell.is_value(); })) return false;
    has_words |= is_mostly([](const Cell& cell) { return cell.kind == CellKind::text; });
  }
  return has_words;
}

// Categories come again below, and names do not, or only in a repeated header.
bool starts_with_names(const Sample& rows, const Options& options) {
  const SampleLine& first = rows.front();
  const auto is_wanted_word = [&](const Cell& cell) {
    const std::string ending = kCategoryMark + cell.text;
    return std::ranges::any_of(options.wanted, [&](auto& name) { return name.ends_with(ending); });
  };
  if (2 * std::ranges::count_if(first.cells, is_wanted_word) >= std::ssize(first.cells))
    return false;
  return std::ranges::none_of(rows | std::views::drop(1), [&](const SampleLine& row) {
    size_t same = 0;
    for (size_t i = 0; i < first.cells.size(); ++i)
      same += !first.cells[i].text.empty() && row.cells[i].text == first.cells[i].text;
    return same > 0 && row.text != first.text;
  });
}

}  // namespace

std::optional<Layout> find_word_layout(const Sample& sample, const Options& options) {
  if (sample.empty()) return std::nullopt;
  const MissingMarks missing(options.missing);
  Layout best;
  for (const char delimiter : options.delimiter != 0 ? std::string{options.delimiter} : ",;\t|") {
    Layout layout = split_table(sample, {.delimiter = delimiter, .quote = options.quote}, missing);
    if (layout.width > best.width) best = std::move(layout);
  }
  const size_t narrowest = options.wants_categories() ? 1 : 2;  // Any prose is one column.
  if (best.width < narrowest || best.width > kMaxColumns || !holds_only_words(best))
    return std::nullopt;
  if (options.header.value_or(starts_with_names(best.rows, options))) {
    for (const Cell& cell : best.rows.front().cells) best.names.push_back(cell.text);
    best.header_line = best.rows.front().number;
    best.rows.erase(best.rows.begin());
  }
  if (best.rows.empty()) return std::nullopt;
  best.first_line = best.header_line > 0 ? best.header_line + 1 : best.rows.front().number;
  return best;
}

}  // namespace radial::table
