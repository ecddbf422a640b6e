#include "plugins/ingest/table/layout.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <ranges>

#include "plugins/ingest/table/header.hpp"
#include "plugins/ingest/table/number_style.hpp"
#include "plugins/ingest/table/preamble.hpp"
#include "plugins/ingest/table/shape.hpp"
#include "plugins/ingest/table/text.hpp"
#include "plugins/ingest/table/word_table.hpp"

namespace radial::table {
namespace {

std::vector<std::string> texts_of(const SampleLine& line, size_t width) {
  std::vector<std::string> texts(width);
  for (size_t i = 0; i < std::min(width, line.cells.size()); ++i) {
    if (line.cells[i].kind != CellKind::stamp) texts[i] = line.cells[i].text;
  }
  return texts;
}

class LayoutFinder {
 public:
  LayoutFinder(Sample sample, const Options& options, const Input& input)
      : sample_(std::move(sample)), options_(options), input_(input), missing_(options.missing) {}

  Layout find() && {
    layout_.rate = take_preamble(sample_, options_, input_);
    layout_.dialect = find_dialect(sample_, options_);
    for (SampleLine& line : sample_) line.cells = split(line.text);
    if (auto words = as_table_of_words()) {
      layout_ = std::move(*words);
    } else {
      find_rows_of_numbers();
    }
    const NumberStyle style = options_.decimal != 0
                                  ? NumberStyle{options_.decimal, true}
                                  : find_number_style(layout_.rows, layout_.dialect, input_);
    layout_.dialect.decimal = style.decimal;
    layout_.grouped_digits = style.grouped;
    return std::move(layout_);
  }

 private:
  std::vector<Cell> split(std::string_view text) const {
    return split_cells(text, layout_.dialect, missing_);
  }

  void find_rows_of_numbers() {
    unkey_category_names(sample_);
    shape_ = Shape::of(sample_);
    layout_.width = shape_.width;
    if (shape_.width > kMaxColumns) input_.fail(0, fmt::format("over {} columns", kMaxColumns));

    const size_t start = find_first_row();
    layout_.first_line = sample_[start].number;
    if (options_.header != false) find_header(start);
    for (const SampleLine& line : sample_ | std::views::take(start) | std::views::reverse) {
      if (line.number <= std::max(layout_.header_line, units_line_)) break;
      if (is_damaged_row(line)) layout_.first_line = line.number;
    }
    keep_rows(start);
  }

  // Blanks cut numbers out of a category such as "18 to 25", though not out of the header above it.
  std::optional<Layout> as_table_of_words() const {
    const bool few_numbers =
        2 * std::ranges::count(sample_, 0, &SampleLine::values) > std::ssize(sample_);
    if (!few_numbers && (layout_.dialect.delimiter != ' ' || sample_[0].values() > 0)) return {};
    auto words = find_word_layout(sample_, options_);
    return few_numbers || (words && words->header_line == sample_[0].number) ? std::move(words)
                                                                             : std::nullopt;
  }

  // Such a line above the first sound row is no preamble: reading it will say what is wrong.
  bool is_damaged_row(const SampleLine& line) const {
    if (shape_.resembles_rows(line, sample_)) return true;
    const size_t values = line.values();
    const bool full = line.cells.size() == shape_.width;
    if (layout_.header_line == 0) {
      return options_.drop_broken || (full && 2 * values >= shape_.width) ||
             (values > 1 && values == line.used_width());
    }
    // A row of dashes says that the columns have no units.
    return values > 0 || (full && std::ranges::any_of(line.cells, [](const Cell& cell) {
                            return cell.kind == CellKind::missing && !cell.text.starts_with('-');
                          }));
  }

  size_t find_first_row() {
    for (size_t i = 0; i < sample_.size(); ++i) {
      if (!shape_.fits(sample_[i])) continue;
      if (!options_.header && shape_.resembles_rows(sample_[i], sample_)) return i;
      if (numeric_header_ || !is_header_of_numbers(sample_, i, options_, input_)) return i;
      numeric_header_ = i;
    }
    input_.fail(0, sample_.empty()
                       ? "there are no rows"
                       : fmt::format("found no rows of numbers; line {} is {}. If there "
                                     "are some, set delimiter= or skip=",
                                     sample_.back().number, shown(sample_.back().text)));
  }

  // The cells of a line that could be a header, or nothing for a title or a damaged row.
  std::optional<SampleLine> as_header(size_t index) const {
    SampleLine line = sample_[index];
    if (index == numeric_header_) return line;
    if (shape_.resembles_rows(line, sample_)) return {};
    const bool comment = is_comment(line.text) && line.cells[0].text != "#";
    if (comment || line.text.starts_with("# ")) {
      line.cells = split(trim(line.text).substr(line.text.starts_with("//") ? 2 : 1));
    }
    const size_t width = line.used_width();
    const auto words = static_cast<size_t>(std::ranges::count_if(line.cells, [](const Cell& cell) {
      return cell.kind == CellKind::text && std::ranges::any_of(cell.text, is_letter);
    }));
    const size_t numbers = line.values() - (layout_.dialect.stamped && line.values() > 0 ? 1 : 0);
    const bool exact = width <= shape_.width && line.cells.size() >= shape_.width;
    const bool doubtful = comment || (index == 0 && input_.joined_midway()) ||
                          (layout_.dialect.delimiter == ' ' && numbers > 0);
    // Decimal commas between commas double the columns, so half as many names are still names.
    const bool title = 2 * width < shape_.width ||
                       (width == 1 && without_unit(line.text).find(' ') != line.text.npos);
    if (words <= numbers || (!exact && (doubtful || title))) return {};
    return line;
  }

  void find_header(size_t start) {
    for (size_t i = start; i-- > 0;) {
      auto names = as_header(i);
      if (!names) continue;
      if (auto upper = i > 0 ? as_header(i - 1) : std::nullopt;
          upper && upper->cells.size() == names->cells.size() &&
          name_score(*upper, options_) > name_score(*names, options_)) {
        layout_.units = texts_of(*names, names->cells.size());
        units_line_ = names->number;
        names = std::move(upper);
      }
      return adopt_header(std::move(*names), start);
    }
  }

  void adopt_header(SampleLine header, size_t start) {
    layout_.header_line = header.number;
    if (lacks_row_names(header, std::span(sample_).subspan(start)))
      header.cells.emplace(header.cells.begin());
    const auto rows = sample_ | std::views::drop(start);
    // Rows may leave out a last cell that they have no use for, such as a label or a comment.
    const size_t named = header.used_width();
    if (named == shape_.width + 1) {
      const std::string& last = header.cells[named - 1].text;
      if (is_label_name(last) || is_comment_name(last) || same_word(last, options_.label) ||
          std::ranges::any_of(rows, [&](const auto& row) { return row.used_width() == named; })) {
        layout_.width = named;
      }
    }
    size_t used = 0;
    for (const SampleLine& row : rows) {
      if (shape_.fits(row)) used = std::max(used, row.used_width());
    }
    if (named <= layout_.width && header.cells.size() >= used) {
      layout_.names = texts_of(header, layout_.width);
      layout_.units.resize(layout_.width);
    } else if (options_.columns.empty()) {
      input_.fail(header.number,
                  fmt::format("the header has {} names but line {} has {} columns, so which name "
                              "is whose is ambiguous; name every column with columns={}",
                              named, sample_[start].number, used,
                              layout_.dialect.delimiter == ','
                                  ? ", or set decimal=comma if those commas are decimal marks"
                                  : ""));
    }
  }

  void keep_rows(size_t start) {
    Shape wide = shape_;
    wide.width = layout_.width;
    wide.holds_values.resize(layout_.width);
    for (SampleLine& line : sample_ | std::views::drop(start)) {
      if (!shape_.fits(line) && !wide.fits(line)) continue;
      line.cells.resize(layout_.width);
      layout_.rows.push_back(std::move(line));
    }
  }

  Sample sample_;
  Options options_;  // The user's, and what the preamble settles.
  const Input& input_;
  MissingMarks missing_;
  Shape shape_;
  Layout layout_;
  std::optional<size_t> numeric_header_;
  size_t units_line_ = 0;
};

}  // namespace

Layout find_layout(Sample sample, const Options& options, const Input& input) {
  return LayoutFinder(std::move(sample), options, input).find();
}

std::string describe(const Layout& layout) {
  const std::map<char, std::string> names = {
      {',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {' ', "space"}};
  const auto name = names.find(layout.dialect.delimiter);
  return fmt::format(
      "{}-separated{}, {}, rows from line {}",
      name != names.end() ? name->second : std::string{layout.dialect.delimiter},
      layout.dialect.decimal == ',' ? ", decimal commas" : "",
      layout.names.empty() ? "no header" : fmt::format("header on line {}", layout.header_line),
      layout.first_line);
}

}  // namespace radial::table
