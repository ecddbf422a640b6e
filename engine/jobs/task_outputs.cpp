#include "engine/jobs/task_outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/replaceable.hpp"
#include "engine/description/errors.hpp"
#include "engine/graph/blame.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/plugins/registry.hpp"
#include "radial/source.hpp"

namespace radial {
namespace {

// The node with its settings, but for those that the engine hands to a model's insides.
std::unique_ptr<Node> configured_node(const NodeDescription& description) {
  std::unique_ptr<Node> node = create_node(description);
  Wiring::place(*node, description.name, 0, {}, false);
  for (const Setting& setting : description.settings) {
    if (find_parameter(*node, setting.key) != nullptr)
      apply_setting(*node, description.type, setting, false);
  }
  return node;
}

// Null unless the node writes files and has the settings for it.
const FileWriter* prepared_writer(Node& node, const Place& place) try {
  const auto* writer = dynamic_cast<const FileWriter*>(&node);
  if (writer == nullptr || missing_parameter(node) != nullptr) return nullptr;
  as_node(node.name(), [&] { node.prepare(); });
  return writer;
} catch (const UsageError& error) {
  reject(place, error.what());
}

// By its settings, since a model that is yet to be trained has no nodes to ask.
std::vector<Path> traces_of(const NodeDescription& node, std::optional<Backend> forced) {
  bool on_hardware = false;
  std::map<std::string_view, Path> traces;
  for (const Setting& setting : node.settings) {
    const std::string key = setting.key.substr(setting.key.rfind('.') + 1);
    if (key == kBackendKey) on_hardware = setting.value == to_string(Backend::hardware);
    if (key == kTraceKey) traces[setting.key] = path_of(setting);
  }
  std::vector<Path> files;
  for (const auto& [key, file] : traces) {
    if (forced ? forced == Backend::hardware : on_hardware) files.push_back(file);
  }
  return files;
}

// A sink's is the file that it would give to an item named "{name}".
std::vector<Path> files_of(const NodeDescription& description, std::optional<Backend> backend) {
  const std::unique_ptr<Node> node = configured_node(description);
  const FileWriter* writer = prepared_writer(*node, description.place);
  if (writer == nullptr) return traces_of(description, backend);
  return {as_node(description.name, [&] { return writer->file_for({.name = "{name}"}); })};
}

// Links are followed, but standard output and error stay apart though they share a terminal.
Path destination_of(const Path& file) {
  if (is_inherited_stream(file)) return file;
  std::error_code left_to_the_writer;
  const Path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file), left_to_the_writer);
  return left_to_the_writer ? file : real;
}

}  // namespace

bool writes_by_item(const Description& description) {
  return std::ranges::all_of(description.nodes, [](const NodeDescription& each) {
    const std::unique_ptr<Node> node = configured_node(each);
    const FileWriter* writer = prepared_writer(*node, each.place);
    return writer != nullptr ? !writer->merges_items() : !node->outputs().empty();
  });
}

void TaskClaims::add(const Task& task, const std::string& name) {
  std::vector<Path> files{task.model};
  for (const NodeDescription& node : task.description.nodes)
    std::ranges::move(files_of(node, backend_), std::back_inserter(files));
  for (const Path& file : files) {
    if (file.empty() || file == "/dev/null") continue;
    const auto [known, added] = writers_.try_emplace(destination_of(file), name);
    if (added || known->second == name) continue;
    reject({task.description.file.string()},
           fmt::format("'{}' and '{}' would both write {}; give each a location of its own, as "
                       "with ${{case}}",
                       known->second, name, file == "-" ? "standard output" : file.string()));
  }
}

}  // namespace radial
