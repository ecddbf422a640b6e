#include "plugins/ingest/table/layout.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <ranges>
#include <set>

#include "plugins/ingest/table/number_style.hpp"
#include "plugins/ingest/table/preamble.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

// The cell count that most values lie under, and which of those columns hold values.
struct Shape {
  size_t width = 0;
  std::vector<bool> holds_values;

  bool fits(const SampleLine& line) const {
    size_t expected = 0;
    size_t found = 0;
    for (size_t i = 0; i < width; ++i) {
      if (!holds_values[i]) continue;
      if (i >= line.cells.size()) return false;
      ++expected;
      found += line.cells[i].kind != CellKind::text ? 1 : 0;
    }
    return 2 * found > expected && line.values() > 0 && line.used_width() <= width &&
           !(is_comment(line.text) && (holds_values[0] || line.cells.size() != width));
  }
};

Shape find_shape(const Sample& sample) {
  std::map<size_t, size_t> lines_of_width;
  Shape shape;
  for (const SampleLine& line : sample) {
    if (line.values() == 0) continue;
    // Of equally common widths the later wins: what lies above a table is preamble.
    const size_t weight = 2 * line.values() > line.used_width() ? 4 : 1;
    const size_t count = lines_of_width[line.cells.size()] += weight;
    if (count >= lines_of_width[shape.width]) shape.width = line.cells.size();
  }
  std::vector<int> votes(shape.width);
  for (const SampleLine& line : sample) {
    if (line.cells.size() != shape.width || line.values() == 0) continue;
    for (size_t i = 0; i < shape.width; ++i) {
      votes[i] += line.cells[i].is_value() ? 1 : line.cells[i].kind == CellKind::text ? -1 : 0;
    }
  }
  for (const int vote : votes) shape.holds_values.push_back(vote > 0);
  return shape;
}

bool is_asked_for(std::string_view name, const Options& options) {
  return is_one_of(name, {options.label, options.group, options.time}) ||
         is_one_of(name, options.ignore) || is_one_of(name, options.wanted);
}

// Numbers can be names: wavelengths beside "label", or the 0,1,2... that pandas writes.
bool is_header_of_numbers(const Sample& sample, size_t index, const Options& options) {
  const std::vector<Cell>& cells = sample[index].cells;
  if (options.header) return *options.header && index == 0;
  if (index + 1 == sample.size()) return false;
  const std::vector<Cell>& below = sample[index + 1].cells;
  size_t counted = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    const std::string& text = cells[i].text;
    if (cells[i].kind == CellKind::text && i < below.size() && below[i].text != text &&
        ((is_label_name(text) && !same_word(text, "target")) || is_asked_for(text, options))) {
      return true;
    }
    counted += text == std::to_string(counted) ? 1 : 0;
  }
  return counted >= 3 && counted + 1 >= cells.size() && below.size() > 1 &&
         std::ranges::all_of(
             below | std::views::drop(1) | std::views::take(counted - 1),
             [](const Cell& cell) { return cell.text.find('.') != cell.text.npos; });
}

// How much a line looks like names, and not like units or the titles of groups of columns.
size_t name_score(const SampleLine& line, const Options& options) {
  std::set<std::string_view> names;
  size_t asked = 0;
  for (const Cell& cell : line.cells) {
    if (cell.kind != CellKind::text) continue;
    asked += is_asked_for(cell.text, options) ? 1 : 0;
    const bool unit = without_unit(cell.text).empty() ||
                      is_one_of(cell.text, {"s", "ms", "us", "sec", "g", "mg", "v", "mv", "m/s2",
                                            "m/s^2", "deg/s", "rad/s", "°c", "%", "hz", "unit"});
    if (!unit) names.insert(cell.text);
  }
  return names.size() + asked;
}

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
    const Preamble preamble = strip_preamble(sample_);
    Options settled = options_;
    if (settled.delimiter == 0) settled.delimiter = preamble.delimiter;
    layout_.dialect = find_dialect(sample_, settled);
    layout_.rate = preamble.rate;
    for (SampleLine& line : sample_) line.cells = split(line.text);
    shape_ = find_shape(sample_);
    layout_.width = shape_.width;
    if (shape_.width > kMaxColumns) input_.fail(0, fmt::format("over {} columns", kMaxColumns));

    const size_t start = find_first_row();
    layout_.first_line = sample_[start].number;
    if (options_.header != false) find_header(start);
    // What was passed over must not be a damaged row: reading it will say what is wrong.
    const bool headed = layout_.header_line != 0;
    for (const SampleLine& line : sample_ | std::views::take(start) | std::views::reverse) {
      if (line.number <= std::max(layout_.header_line, units_line_)) break;
      const bool row_like = line.cells.size() == shape_.width && 2 * line.values() >= shape_.width;
      const bool all_missing = std::ranges::any_of(line.cells,
                                                   [](const Cell& cell) {
                                                     return cell.kind == CellKind::missing &&
                                                            !cell.text.starts_with('-');
                                                   }) &&
                               line.cells.size() == shape_.width;
      if (row_like || (headed ? line.values() > 0 || all_missing : options_.drop_broken)) {
        layout_.first_line = line.number;
      }
    }
    keep_rows(start);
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

  size_t find_first_row() {
    for (size_t i = 0; i < sample_.size(); ++i) {
      if (!shape_.fits(sample_[i])) continue;
      if (numeric_header_ || !is_header_of_numbers(sample_, i, options_)) return i;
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
      return adopt_header(*names, start);
    }
  }

  void adopt_header(const SampleLine& header, size_t start) {
    layout_.header_line = header.number;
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
    shape_.width = layout_.width;
    shape_.holds_values.resize(layout_.width);
    for (SampleLine& line : sample_ | std::views::drop(start)) {
      if (!shape_.fits(line)) continue;
      line.cells.resize(layout_.width);
      layout_.rows.push_back(std::move(line));
    }
  }

  Sample sample_;
  const Options& options_;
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

bool is_comment_name(std::string_view name) {
  return is_one_of(name, {"comment", "comments", "note", "notes"});
}

bool is_label_name(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  const auto names_label = [](std::string_view word) {
    return is_one_of(word, {"label", "labels", "class", "target", "category"});
  };
  if (words.size() == 1) return names_label(words[0]);
  return words.size() == 2 &&
         (words[1] == "label" ||
          (names_label(words[0]) && is_one_of(words[1], {"id", "name", "index", "class"})));
}

}  // namespace radial::table
