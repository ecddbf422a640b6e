#include "plugins/ingest/table/preamble.hpp"

namespace radial::table {
namespace {

double rate_of_interval(std::string_view line, std::string_view key) {
  if (line.size() <= key.size()) return 0;
  CellCursor cursor(line, {line[key.size()]});
  cursor.text();
  const std::string_view text = cursor.text();
  const double interval = parse_number(text).value_or(parse_number(text, ',').value_or(0));
  return interval > 0 ? 1 / interval : 0;
}

}  // namespace

Preamble strip_preamble(Sample& sample) {
  constexpr std::string_view kSeparator = "sep=";
  constexpr std::string_view kInterval = "Delta_X";
  Preamble preamble;
  if (sample.empty()) return preamble;
  const std::string& first = sample.front().text;
  auto end = sample.begin();
  if (first.starts_with(kSeparator) && first.size() == kSeparator.size() + 1) {
    preamble.delimiter = first.back();
    ++end;
  } else if (first.starts_with("LabVIEW Measurement")) {
    int headers = 2;  // The file's, then the first segment's.
    for (auto line = sample.begin(); line != sample.end() && headers > 0; ++line) {
      if (line->text.starts_with(kInterval))
        preamble.rate = rate_of_interval(line->text, kInterval);
      if (line->text.starts_with("***End_of_Header***")) {
        end = line + 1;
        --headers;
      }
    }
  }
  sample.erase(sample.begin(), end);
  return preamble;
}

}  // namespace radial::table
