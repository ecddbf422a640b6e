#include "plugins/ingest/table/preamble.hpp"

#include "plugins/ingest/table/text.hpp"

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

double take_labview_headers(Sample& sample) {
  constexpr std::string_view kInterval = "Delta_X";
  double rate = 0;
  auto end = sample.begin();
  int headers = 2;  // The file's, then the first segment's.
  for (auto line = sample.begin(); line != sample.end() && headers > 0; ++line) {
    if (line->text.starts_with(kInterval)) rate = rate_of_interval(line->text, kInterval);
    if (line->text.starts_with("***End_of_Header***")) {
      end = line + 1;
      --headers;
    }
  }
  sample.erase(sample.begin(), end);
  return rate;
}

bool declares(const SampleLine& line, std::string_view keyword) {
  return same_word(trim(line.text).substr(0, keyword.size()), keyword);
}

// Weka's declarations become a header, on the line of "@data".
void take_arff_declarations(Sample& sample, Options& options, const Input& input) {
  options.delimiter = ',';
  options.quote = '\'';
  options.header = true;
  std::string names;
  auto line = sample.begin();
  for (; line != sample.end() && !declares(*line, "@data"); ++line) {
    if (!declares(*line, "@attribute")) continue;
    CellCursor words(line->text, {.delimiter = ' ', .quote = options.quote});
    words.text();
    names.append(names.empty() ? "\"" : ",\"").append(words.text()) += '"';
  }
  if (line == sample.end()) input.fail(0, "expected ARFF's @data within the first 1000 lines");
  line->text = names;
  sample.erase(sample.begin(), line);
  if (trim(sample.back().text).starts_with('{'))
    input.fail(sample.back().number, "sparse ARFF is not read; save it as LIBSVM");
}

}  // namespace

double take_preamble(Sample& sample, Options& options, const Input& input) {
  constexpr std::string_view kExcelSeparator = "sep=";
  const auto first = std::ranges::find_if_not(sample, is_comment, &SampleLine::text);
  if (first == sample.end()) return 0;
  if (first->text.starts_with("LabVIEW Measurement")) return take_labview_headers(sample);
  if (declares(*first, "@relation")) {
    take_arff_declarations(sample, options, input);
  } else if (first->text.starts_with(kExcelSeparator) &&
             first->text.size() == kExcelSeparator.size() + 1) {
    if (options.delimiter == 0) options.delimiter = first->text.back();
    sample.erase(first);
  }
  return 0;
}

}  // namespace radial::table
