#include "engine/description/yaml_description.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"

namespace radial {

Description read_graph(const Yaml& map, const Variables& variables) {
  constexpr size_t kMaxSettingBytes = size_t{16} << 20;  // variables can multiply a long text
  size_t setting_bytes = 0;
  Description description;
  for (const auto& [name, place, value] : map.at("nodes").map("nodes")) {
    NodeDescription node{.name = name, .place = place};
    for (const Yaml::Entry& entry : value.map(name)) {
      Setting setting = variables.setting(entry);
      setting_bytes += setting.value.size();
      if (setting_bytes > kMaxSettingBytes)
        reject(entry.place, "with variables filled in, the settings pass the limit of 16 MiB");
      if (entry.key == "type") {
        node.type = std::move(setting.value);
      } else {
        node.settings.push_back(std::move(setting));
      }
    }
    if (name.empty()) reject(place, "expected a node's name");
    if (node.type.empty()) reject(place, fmt::format("{}: expected the key 'type'", name));
    append_node(description, std::move(node));
  }
  if (description.nodes.empty()) reject(map.at("nodes").place(), "expected at least one node");
  for (const Yaml& chain : map.at("links").list("links"))
    description.link(chain.text("a link"), chain.place());
  return description;
}

Yaml read_description_file(const std::filesystem::path& file) {
  constexpr size_t kMaxBytes = size_t{4} << 20;
  Yaml root = Yaml::parse(read_text_file(file, kMaxBytes), file);
  if (root.is_null()) reject({file.string()}, "expected a description, found an empty file");
  if (root.find("radial_model") != nullptr) {
    reject({file.string()}, fmt::format("this is a model; run it between a source and a sink, as: "
                                        "... ! model location={} ! ...",
                                        file.string()));
  }
  return root;
}

Description Description::load(const std::filesystem::path& file,
                              std::span<const std::string> overrides) {
  const Yaml root = read_description_file(file);
  if (root.find("steps") != nullptr || root.find("matrix") != nullptr)
    reject({file.string()}, "this is a job, not one pipeline; `radial run` takes it");
  root.allow_keys("a description", {"nodes", "links", "vars"});

  Variables variables(root.find("vars"), file.parent_path());
  std::vector<Setting> node_overrides;
  for (const std::string& assignment : overrides) {
    Setting setting = parse_override(assignment);
    if (names_parameter(setting.key)) {
      node_overrides.push_back(std::move(setting));
    } else {
      variables.assign(setting);
    }
  }
  Description description = read_graph(root, variables);
  for (const Setting& setting : node_overrides) set_parameter(description, setting);
  description.file = file;
  return description;
}

}  // namespace radial
