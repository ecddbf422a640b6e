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
  std::vector<std::string_view> node_overrides;
  for (const std::string_view assignment : overrides) {
    const size_t equals = assignment.find('=');
    if (equals != std::string_view::npos && assignment.find('.') > equals) {
      variables.assign(assignment.substr(0, equals), assignment.substr(equals + 1));
    } else {
      node_overrides.push_back(assignment);
    }
  }
  Description description = read_graph(root, variables);
  for (const std::string_view assignment : node_overrides) description.set(assignment);
  description.file = file;
  return description;
}

}  // namespace radial
