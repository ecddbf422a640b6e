#include "plugins/ingest/table/shape.hpp"

#include <map>

#include "plugins/ingest/table/preamble.hpp"

namespace radial::table {

Shape Shape::of(const Sample& sample) {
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

bool Shape::fits(const SampleLine& line) const {
  size_t expected = 0;
  size_t found = 0;
  for (size_t i = 0; i < width; ++i) {
    if (!holds_values[i]) continue;
    if (i >= line.cells.size()) return false;
    ++expected;
    found += line.cells[i].kind != CellKind::text ? 1 : 0;
  }
  const bool comment = is_comment(line.text) && (line.cells.size() != width || holds_values[0]);
  return 2 * found > expected && line.values() > 0 && line.used_width() <= width && !comment;
}

bool Shape::resembles_rows(const SampleLine& line, const Sample& sample) const {
  if (line.cells.size() != width) return false;
  size_t known_words = 0;
  size_t other_words = 0;
  for (size_t i = 0; i < width; ++i) {
    if (line.cells[i].kind != CellKind::text) continue;
    const auto has_it = [&](const SampleLine& row) {
      return row.cells.size() == width && row.cells[i].text == line.cells[i].text &&
             row.text != line.text && fits(row);
    };
    ++(!holds_values[i] && std::ranges::any_of(sample, has_it) ? known_words : other_words);
  }
  return known_words > 0 && 2 * other_words < line.used_width();
}

}  // namespace radial::table
