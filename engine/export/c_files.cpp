// Fills the templates of a C export from the model and its golden vectors.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/core/text.hpp"
#include "engine/export/c_model.hpp"
#include "engine/export/c_text.hpp"
#include "engine/export/formats.hpp"
#include "engine/export/golden.hpp"

namespace radial {
namespace {

std::string golden_array(std::string_view declaration, const CValue& list) {
  return c_wrapped(fmt::format("static const {}[] = {};", declaration, list.text));
}

std::string string_list(std::vector<std::string> texts) {
  for (std::string& text : texts) text = c_string(text);
  return join(texts, ",\n    ");
}

Blanks golden_recording_blanks(const std::vector<Symbol>& classes, const Trace& golden) {
  std::vector<float> values;
  std::vector<size_t> lengths;
  for (const Packet& packet : golden.front()) {
    const auto& rows = std::get<Reals>(packet);
    values.insert(values.end(), rows.values.begin(), rows.values.end());
    lengths.push_back(rows.rows());
  }
  std::vector<CValue> results;
  std::set<Symbol> labels;
  std::set<std::string_view> statuses;
  for (const Packet& packet : golden.back()) {
    for (const Decision& answer : std::get<Decisions>(packet).answers) {
      const int64_t label = std::ranges::find(classes, answer.label) - classes.begin();
      results.push_back(
          CValue::list(std::array<int64_t, 3>{label, int64_t(answer.status), answer.distance}));
      labels.insert(answer.label);
      statuses.insert(to_string(answer.status));
    }
  }
  return {{"golden", fmt::format("{}\n{}\n{}", golden_array("float values", CValue::list(values)),
                                 golden_array("uint32_t lengths", CValue::list(lengths)),
                                 golden_array("golden_answer results", CValue::list(results)))},
          {"golden_bytes", std::to_string(values.size() * sizeof(float))},
          {"coverage", fmt::format("{} results, with {} of {} labels ({})", results.size(),
                                   labels.size(), classes.size(), join(statuses))}};
}

Blanks classifier_blanks(const CModel& model, const Trace& golden) {
  const std::string macro = upper_case(model.name);
  const std::vector<Symbol>& classes = model.chain.output().classes;
  std::vector<std::string> labels, channels;
  for (const Symbol& label : classes) labels.emplace_back(label.text());
  for (const Channel& channel : model.chain.input().channels) channels.push_back(channel.name);

  std::string limits;
  if (const double rate = sample_rate(model.chain); rate > 0) {
    limits += fmt::format(
        "\n#define {}_RATE_HZ {} /* push rows at this rate: nothing is resampled */", macro, rate);
  }
  if (model.takes_whole_recordings()) {
    limits += fmt::format("\n#define {}_MAX_SAMPLES {} /* rows in a recording */", macro,
                          model.max_samples);
  }
  const Format& codes = Chain::output_of(model.chain.nodes()[0]);
  Blanks blanks{{"channels", std::to_string(channels.size())},
                {"classes", std::to_string(labels.size())},
                {"limits", limits},
                {"code_limit", std::to_string((1 << (codes.bits - 1)) - 1)},
                {"channel_list", c_enumerators(macro + "_CHANNEL_", channels)},
                {"label_list", c_enumerators(macro + "_LABEL_", labels)},
                {"channel_names", string_list(channels)},
                {"labels", string_list(labels)},
                {"members", model.members()},
                {"second", model.function(1)},
                {"endings", model.endings()},
                {"state", fmt::format("{} bytes of state", model.footprint().state)}};
  blanks.merge(golden_recording_blanks(classes, golden));
  return blanks;
}

Blanks filter_blanks(const CModel& model, const Trace& golden) {
  std::vector<uint8_t> pixels;
  std::vector<CValue> sizes;
  int widest = 0, largest = 0;
  for (size_t i = 0; i < golden.front().size(); ++i) {
    const auto& given = std::get<Image>(golden.front()[i]);
    for (const Image& picture : {given, std::get<Image>(golden.back()[i])}) {
      for (int y = 0; y < picture.height; ++y)
        pixels.insert(pixels.end(), picture.row(y), picture.row(y) + picture.width);
    }
    sizes.push_back(CValue::list(std::array{given.width, given.height}));
    widest = std::max(widest, given.width);
    largest = std::max(largest, given.width * given.height);
  }
  const size_t words = model.footprint().words_per_column;
  return {
      {"words_per_column", std::to_string(words)},
      {"test_width", std::to_string(widest)},
      {"test_pixels", std::to_string(largest)},
      {"golden", fmt::format("{}\n{}", golden_array("uint8_t pixels", CValue::list(pixels)),
                             golden_array("golden_size sizes", CValue::list(sizes)))},
      {"golden_bytes", std::to_string(pixels.size())},
      {"coverage", fmt::format("{} pictures", sizes.size())},
      {"state", fmt::format("{} bytes of workspace for each column of the picture", 2 * words)}};
}

}  // namespace

Exported c_files(const CModel& model, const Trace& golden) {
  Exported exported;
  std::vector<std::string> to_compile{model.name + ".c"};
  for (const auto& [name, text] : model.sources()) {
    exported.files.push_back({fmt::format("reference/{}", name), std::string(text)});
    if (name.ends_with(".c")) to_compile.push_back(exported.files.back().path);
  }

  const CModel::Footprint size = model.footprint();
  const auto [checksum_terms, checksum] = model.checksum();
  Blanks blanks = (model.takes_pictures() ? filter_blanks : classifier_blanks)(model, golden);
  blanks.insert({{"name", model.name},
                 {"NAME", upper_case(model.name)},
                 {"sources", join(to_compile, " ")},
                 {"includes", model.includes()},
                 {"definitions", model.definitions()},
                 {"first", model.function(0)},
                 {"checksum_terms", checksum_terms},
                 {"checksum", std::to_string(checksum)},
                 {"flash", std::to_string(size.constants + size.code)},
                 {"constant_bytes", std::to_string(size.constants)},
                 {"stack", std::to_string(size.stack)}});
  const std::string kind = model.takes_pictures() ? "filter" : "classifier";
  blanks.emplace("checksum_function", fill_template("checksum.c.in", blanks));
  blanks.emplace("usage", fill_template(kind + ".md.in", blanks));
  for (const std::string ending : {".h", ".c", "_selftest.c", "_host.c"})
    exported.files.push_back({model.name + ending, fill_template(kind + ending + ".in", blanks)});
  for (const std::string file : {"Makefile", "README.md"})
    exported.files.push_back({file, fill_template(file + ".in", blanks)});
  exported.summary = fill_template("summary.txt.in", blanks);
  return exported;
}

}  // namespace radial
