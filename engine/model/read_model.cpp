#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/model/model_file.hpp"
#include "radial/error.hpp"

namespace radial {
namespace {

constexpr std::string_view kDamaged =
    "the model file was cut or edited; restore it or train it again";

// Nobody writes a model by hand, so whatever `read` rejects has this one cause.
auto as_damage(auto read, std::string_view or_else) try {
  return read();
} catch (const UsageError& error) {
  throw UsageError(fmt::format("{}; {}{}", error.what(), or_else, kDamaged));
}

std::vector<std::string> read_texts(const Yaml& list, std::string_view what) {
  std::vector<std::string> texts;
  for (const Yaml& text : list.list(what)) texts.push_back(text.text(what));
  return texts;
}

std::vector<double> read_numbers(const Yaml::Entry& entry) {
  std::vector<double> numbers;
  const std::string& text = entry.value.text(entry.key);
  const auto is_gap = [](char letter) { return letter == ' ' || letter == '\n' || letter == '\r'; };
  for (auto start = text.begin();
       (start = std::find_if_not(start, text.end(), is_gap)) != text.end();) {
    const std::string_view word(start, std::find_if(start, text.end(), is_gap));
    const std::optional<double> number = parse_number(word);
    if (!number)
      reject(entry.place, fmt::format("{}: expected numbers, found '{:.20}'", entry.key, word));
    numbers.push_back(*number);
    start += std::ssize(word);
  }
  return numbers;
}

Record read_record(const Yaml& map, std::string_view what) {
  Record record;
  for (const Yaml::Entry& entry : map.map(what)) {
    if (entry.value.is_list()) {
      record.put_texts(entry.key, read_texts(entry.value, entry.key));
    } else {
      record.put_numbers(entry.key, read_numbers(entry));
    }
  }
  return record;
}

NodeDescription read_stored_node(const Yaml::Entry& stored) {
  NodeDescription node{
      .name = stored.key, .type = stored.value.at("type").text("type"), .place = stored.place};
  for (const auto& [key, place, value] : stored.value.map(stored.key)) {
    if (key == "learned") {
      node.learned = std::make_shared<Record>(read_record(value, key));
    } else if (key != "type") {
      node.settings.push_back(
          {.key = key, .value = value.text(key), .place = place, .stored = true});
    }
  }
  return node;
}

}  // namespace

ModelFile read_model_content(const Yaml& root) {
  root.allow_keys("a model", {"radial_model", "input", "labels", "nodes", "checksum"});
  ModelFile model{read_record(root.at("input"), "input"), read_texts(root.at("labels"), "labels")};
  Description chain;
  for (const Yaml::Entry& stored : root.at("nodes").map("nodes"))
    append_node(chain, read_stored_node(stored));
  model.nodes = std::move(chain.nodes);
  return model;
}

ModelFile read_model(const Yaml& root) {
  const Place file{root.place().file};
  const Yaml* version = root.find("radial_model");
  if (version == nullptr)
    reject(file, "this is no model: expected a file that `radial train` wrote");
  if (parse_number(version->text("radial_model")) != ModelFile::kVersion) {
    reject(version->place(),
           fmt::format("the model has format version {}, and this Radial reads up to {}",
                       version->text("radial_model"), ModelFile::kVersion));
  }
  const Yaml* stated = root.find("checksum");
  if (stated == nullptr || stated->is_null()) reject(file, kDamaged);
  ModelFile model = as_damage([&] { return read_model_content(root); }, "");
  if (model.nodes.empty() || stated->text("checksum") != checksum(model)) reject(file, kDamaged);
  return model;
}

ModelFile load_model(const std::filesystem::path& file, const Place& named_at) {
  std::string text;
  try {
    text = read_text_file(file, ModelFile::kMaxBytes);
  } catch (const UsageError& error) {
    reject(named_at, error.what());
  }
  return read_model(as_damage([&] { return Yaml::parse(text, file); }, "this is no model, or "));
}

}  // namespace radial
