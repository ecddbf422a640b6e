#include "plugins/ingest/table/sample.hpp"

#include <ranges>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

constexpr size_t kMaxSampleLines = 1000;
constexpr size_t kSampleBytes = size_t{128} << 10;
constexpr size_t kMinSampleLines = 8;  // However long they are.
constexpr size_t kDialectLines = 24;
constexpr size_t kDialectBytes = size_t{8} << 10;
constexpr std::chrono::milliseconds kLiveSampleTime{500};

// Whether the last lines look like a table, and not like a board's start-up messages.
bool rows_are_coming(const Sample& sample, const Options& options) {
  const bool needs_rate = options.wanted.empty() || options.wanted_rate > 0;
  const size_t needed = needs_rate ? 4 : 2;
  if (sample.size() < needed) return false;
  Sample last(sample.end() - static_cast<ptrdiff_t>(needed), sample.end());
  const Dialect dialect = find_dialect(last, options);
  const MissingMarks missing(options.missing);
  for (SampleLine& line : last) line.cells = split_cells(line.text, dialect, missing);
  const size_t width = last.back().cells.size();
  return (2 * last.back().values() >= width || options.wants_categories()) &&
         std::ranges::all_of(last, [&](const auto& line) { return line.cells.size() == width; });
}

// What speaks for a dialect is how much of each line it turns into values: of "1;2,5" the
// semicolon explains all, and the comma only the 5. Doubtful values count half.
size_t bytes_explained(const Sample& sample, Dialect dialect, const MissingMarks& missing) {
  size_t explained = 0;
  size_t seen = 0;
  for (const SampleLine& line : sample | std::views::reverse | std::views::take(kDialectLines)) {
    const std::vector<Cell> cells = split_cells(line.text, dialect, missing);
    for (const Cell& cell : cells) {
      const bool odd = cell.kind == CellKind::odd;
      if (!cell.is_value() || cells.size() == 1 || cell.text.ends_with(',')) continue;
      if (odd && cell.text.find_first_of(", ") != cell.text.npos) continue;
      explained += (odd || is_letter(cell.text.front()) ? 1 : 2) * (cell.text.size() + 1);
    }
    if ((seen += line.text.size()) > kDialectBytes) break;
  }
  return explained;
}

}  // namespace

size_t SampleLine::values() const {
  return static_cast<size_t>(std::ranges::count_if(cells, &Cell::is_value));
}

size_t SampleLine::used_width() const {
  size_t width = cells.size();
  while (width > 0 && cells[width - 1].kind == CellKind::empty) --width;
  return width;
}

bool Sampler::gather(LineReader& lines, const Options& options, Patience patience) {
  while (sample_.size() < kMaxSampleLines &&
         (bytes_ < kSampleBytes || sample_.size() < kMinSampleLines)) {
    if (!lines.ready(std::exchange(patience, {}))) {
      const auto now = std::chrono::steady_clock::now();
      if (!deadline_ && rows_are_coming(sample_, options)) deadline_ = now + kLiveSampleTime;
      return deadline_ && now >= *deadline_;
    }
    Line line;
    if (!lines.next(line)) break;
    if (line.number <= options.skip) continue;
    sample_.push_back({std::string(line.text), line.number});
    bytes_ += line.text.size();
  }
  return true;
}

std::vector<Cell> split_cells(std::string_view line, Dialect dialect, const MissingMarks& missing) {
  std::vector<Cell> cells;
  for (CellCursor cursor(line, dialect); !cursor.done() && cells.size() <= kMaxColumns;) {
    const std::string_view text = cursor.text();
    const auto bare = parse_number(text);
    cells.push_back({std::string(text), bare ? CellKind::number : kind_of(text, missing), bare});
  }
  return cells;
}

Dialect find_dialect(const Sample& sample, const Options& options) {
  const MissingMarks missing(options.missing);
  std::string delimiters = options.delimiter != 0 ? std::string{options.delimiter} : ",;\t| ";
  if (options.delimiter == 0) std::erase(delimiters, options.decimal);
  Dialect best{delimiters.front()};
  size_t most = 0;
  for (const bool stamped : {false, true}) {
    for (const char delimiter : delimiters) {
      const Dialect dialect{delimiter, '.', stamped, options.quote};
      if (const size_t explained = bytes_explained(sample, dialect, missing); explained > most) {
        most = explained;
        best = dialect;
      }
    }
  }
  return best;
}

}  // namespace radial::table
