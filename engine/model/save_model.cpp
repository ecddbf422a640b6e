#include <fmt/format.h>  // with core.h alone, Clang does not find format_to in a libfmt built by GCC
#include <yaml-cpp/emitter.h>

#include <iterator>

#include "engine/core/replaceable.hpp"
#include "engine/model/model_file.hpp"
#include "radial/error.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

void emit_values(YAML::Emitter& yaml, const std::vector<std::string>& texts,
                 size_t /*per_line*/ = 0) {
  yaml << YAML::Flow << YAML::BeginSeq;
  for (const std::string& text : texts) yaml << YAML::DoubleQuoted << text;
  yaml << YAML::EndSeq;
}

// One scalar for all the numbers: as a YAML list they would take ten times as long to read.
void emit_values(YAML::Emitter& yaml, const std::vector<double>& numbers, size_t per_line) {
  constexpr size_t kDefaultPerLine = 16;
  if (per_line == 0) per_line = kDefaultPerLine;
  std::string text;
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0) text += i % per_line == 0 ? '\n' : ' ';
    fmt::format_to(std::back_inserter(text), "{}", numbers[i]);
  }
  if (numbers.size() > per_line) yaml << YAML::Literal;
  yaml << text;
}

void emit_record(YAML::Emitter& yaml, std::string_view key, const Record& record) {
  yaml << YAML::Key << std::string(key) << YAML::Value << YAML::BeginMap;
  for (const Record::Entry& entry : record.entries()) {
    yaml << YAML::Key << entry.name << YAML::Value;
    std::visit([&](const auto& values) { emit_values(yaml, values, entry.per_line); },
               entry.values);
  }
  yaml << YAML::EndMap;
}

std::string model_text(const ModelFile& model) {
  YAML::Emitter yaml;
  yaml << YAML::BeginMap << YAML::Key << "radial_model" << YAML::Value
       << std::to_string(ModelFile::kVersion);
  emit_record(yaml, "input", model.input);
  yaml << YAML::Key << "labels" << YAML::Value;
  emit_values(yaml, model.labels);
  yaml << YAML::Key << "nodes" << YAML::Value << YAML::BeginMap;
  for (const NodeDescription& node : model.nodes) {
    yaml << YAML::Key << node.name << YAML::Value << YAML::BeginMap;
    yaml << YAML::Key << "type" << YAML::Value << node.type;
    for (const Setting& setting : node.settings)
      yaml << YAML::Key << setting.key << YAML::Value << setting.value;
    if (node.learned) emit_record(yaml, "learned", *node.learned);
    yaml << YAML::EndMap;
  }
  yaml << YAML::EndMap << YAML::Key << "checksum" << YAML::Value << YAML::DoubleQuoted
       << checksum(model) << YAML::EndMap;
  return fmt::format("# A Radial model. Run it as: ... ! model location=FILE ! ...\n{}\n",
                     yaml.c_str());
}

}  // namespace

void check_model_output(const std::filesystem::path& file) {
  if (file.empty() || file == "-")
    throw UsageError(
        fmt::format("expected a file to save the model in, found '{}'", file.string()));
  require_replaceable(file, "a model", is_model_text);
}

void save_model(const ModelFile& model, const std::filesystem::path& file) {
  check_model_output(file);
  const std::string text = model_text(model);
  if (text.size() > ModelFile::kMaxBytes) {
    throw Error(
        fmt::format("the model is larger than the limit of {} MiB", ModelFile::kMaxBytes >> 20));
  }
  try {
    read_model(Yaml::parse(text, file));
  } catch (const UsageError&) {
    throw Error(
        "cannot save the model: a label or a column name is not UTF-8, or a learned number is not "
        "finite");
  }
  AtomicFile out(file);
  out.write(text);
  out.commit(AtomicFile::Survive::power_cut);
}

}  // namespace radial
