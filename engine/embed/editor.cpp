#include "engine/embed/editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/description/naming.hpp"
#include "engine/embed/live_model.hpp"
#include "engine/graph/settings.hpp"
#include "engine/nodes/app_source.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"

namespace radial {
namespace {

struct Addressees {
  std::string key;
  std::vector<size_t> nodes;
};

// The nodes that "NODE.PARAMETER" or "PARAMETER" means: at least one.
Addressees addressees_of(const Description& description, std::string_view parameter) {
  const size_t dot = parameter.rfind('.');
  const std::string_view owner = dot == std::string_view::npos ? "" : parameter.substr(0, dot);
  if (!owner.empty()) node_index(description, owner);

  Addressees found{std::string(parameter.substr(dot + 1))};
  std::vector<std::string_view> keys;  // declared names outlive their nodes
  for (size_t index = 0; index < description.nodes.size(); ++index) {
    const NodeDescription& node = description.nodes[index];
    if (node.type == ModelNode::kType || !is_part_of(node.name, owner)) continue;
    const auto declared = declaration_of(node);
    for (const Parameter* each : declared->parameters()) {
      if (each->name == found.key) found.nodes.push_back(index);
      if (std::ranges::count(keys, each->name) == 0) keys.push_back(each->name);
    }
  }
  if (!found.nodes.empty()) return found;
  throw UsageError(fmt::format("{} has no parameter '{}' to change{}",
                               owner.empty() ? "the pipeline" : owner, found.key,
                               suggest(found.key, keys)));
}

bool names_files(const Node& node) {
  if (dynamic_cast<const AppSource*>(&node) != nullptr) return false;
  return node.inputs().empty() || dynamic_cast<const FileWriter*>(&node) != nullptr;
}

}  // namespace

Editor::Editor(const Description& resolved, Options options)
    : options_(std::move(options)), description_(resolved) {
  options_.stop = nullptr;  // it ends the stream, not a lesson
}

void Editor::set(std::string_view parameter, std::string_view value) {
  if (options_.compare) throw UsageError("a pipeline that compares its backends cannot be changed");
  const std::lock_guard lock(edit_mutex_);
  const Addressees addressees = addressees_of(description_, parameter);
  Description changed = description_;
  for (const size_t index : addressees.nodes) {
    NodeDescription& node = changed.nodes[index];
    if (files_fixed_ && names_files(*declaration_of(node))) {
      throw UsageError(fmt::format("{}: {} cannot change once the pipeline has started", node.name,
                                   addressees.key));
    }
    std::erase_if(node.settings,
                  [&](const Setting& old) { return old.key == addressees.key && !old.stored; });
    node.settings.push_back({addressees.key, std::string(value)});
  }
  rehearse(changed);
  description_ = std::move(changed);
  const std::lock_guard exchange(exchange_mutex_);  // all of them from the same packet on
  for (const size_t index : addressees.nodes) publish(description_.nodes[index]);
}

void Editor::rehearse(const Description& changed) const {
  Graph copy(changed, {});
  {
    const std::lock_guard lock(exchange_mutex_);
    for (const auto& [source, format] : source_formats_)
      copy.vertex(source).node->outputs()[0]->set_format(format);
  }
  try {
    copy.negotiate();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

std::optional<std::string> Editor::get(std::string_view parameter) const {
  const std::lock_guard lock(edit_mutex_);
  const Addressees addressees = addressees_of(description_, parameter);
  const NodeDescription& described = description_.nodes[addressees.nodes.back()];
  const std::unique_ptr<Node> node = create_node(described);
  apply_settings(*node, described);
  return find_parameter(*node, addressees.key)->text();
}

void Editor::teach(std::span<const Example> examples, std::string_view model) {
  if (options_.compare) throw UsageError("a pipeline that compares its backends cannot be taught");
  const std::lock_guard lock(edit_mutex_);
  NodeDescription taught = teach_copy(description_, model, examples, options_);
  NodeDescription& node = description_.nodes[node_index(description_, taught.name)];
  node = std::move(taught);
  const std::lock_guard exchange(exchange_mutex_);
  publish(node);
}

void Editor::save(const std::filesystem::path& file, std::string_view model) const {
  const std::lock_guard lock(edit_mutex_);
  save_copy(description_, model, file);
}

void Editor::publish(const NodeDescription& node) {
  changes_.insert_or_assign(node.name, node);
  has_changes_ = true;
}

void Editor::update(Graph& live) {
  const std::lock_guard lock(exchange_mutex_);
  has_changes_ = false;
  for (auto& [name, node] : std::exchange(changes_, {})) live.revise(std::move(node));
  for (const Vertex& vertex : live.vertices()) {
    if (vertex.source() == nullptr) continue;
    const OutputPort& out = *vertex.node->outputs()[0];
    if (out.has_format()) source_formats_.insert_or_assign(vertex.node->name(), out.format());
  }
}

}  // namespace radial
