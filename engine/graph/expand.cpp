#include "engine/graph/expand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/topology.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"

namespace radial {
namespace {

// Removes the settings of that key, and returns the one that counts.
std::optional<Setting> take_setting(NodeDescription& node, std::string_view key) {
  std::optional<Setting> last;
  std::erase_if(node.settings, [&](const Setting& setting) {
    if (setting.key == key) last = setting;
    return setting.key == key;
  });
  return last;
}

ModelFile load_named_model(const Setting& setting, Resolved& description) {
  return load_model(description.files_read.emplace_back(path_of(setting)), setting.place);
}

// "rce0.top" goes to that node; a bare key goes to every node that has the parameter.
void pass_inward(const std::string& model_name, Setting setting, Description& inner) {
  if (const Endpoint target = parse_endpoint(setting.key); !target.port.empty()) {
    setting.key = target.port;
    inner.nodes[node_index(inner, target.node, setting.place)].settings.push_back(setting);
    return;
  }
  bool taken = false;
  std::vector<std::string_view> names{"location"};  // declared names outlive their nodes
  for (NodeDescription& node : inner.nodes) {
    const auto declared = declaration_of(node);
    for (const Parameter* parameter : declared->parameters()) {
      if (std::ranges::count(names, parameter->name) == 0) names.push_back(parameter->name);
    }
    if (find_parameter(*declared, setting.key) == nullptr) continue;
    node.settings.push_back(setting);
    taken = true;
  }
  if (taken) return;
  reject(setting.place, fmt::format("{}: no node in the model has the parameter '{}'{}", model_name,
                                    setting.key, suggest(setting.key, names)));
}

void expand_model(Resolved& description, const std::string& name) {
  NodeDescription& gate = description.nodes[node_index(description, name)];
  const std::optional<Setting> location = take_setting(gate, "location");
  if (!location)
    reject(gate.place, fmt::format("{}: location= is required: the model's file", name));

  place_model(description, name, load_named_model(*location, description));
}

void give_model(NodeDescription& node, ModelFile model, const Place& place) {
  if (model.nodes.size() != 1 || model.nodes[0].type != node.type) {
    reject(
        place,
        fmt::format("{}: model= takes a model of one {} node; run this one as: model location=FILE",
                    node.name, node.type));
  }
  const NodeDescription& stored = model.nodes[0];
  node.settings.insert(node.settings.begin(), stored.settings.begin(), stored.settings.end());
  node.learned = stored.learned;
}

void apply_shipped_model(Resolved& description, NodeDescription& node, Purpose purpose) {
  const auto declared = declaration_of(node);
  const auto* learner = dynamic_cast<const Learner*>(declared.get());
  if (learner == nullptr || learner->shipped_model().empty()) return;

  if (const std::optional<Setting> named = take_setting(node, "model")) {
    give_model(node, load_named_model(*named, description), named->place);
  } else if (purpose == Purpose::run) {
    const std::string origin = fmt::format("the model shipped with {}", node.type);
    give_model(node, read_model(Yaml::parse(learner->shipped_model(), origin)), node.place);
  }
}

}  // namespace

void place_model(Description& description, const std::string& name, ModelFile model) {
  NodeDescription& gate = description.nodes[node_index(description, name)];
  if (description.nodes.size() + model.nodes.size() > Description::kMaxNodes) {
    reject(gate.place, fmt::format("more than the limit of {} nodes, with those inside models",
                                   Description::kMaxNodes));
  }
  Description inner{std::move(model.nodes)};
  for (Setting& setting : std::exchange(gate.settings, {}))
    pass_inward(name, std::move(setting), inner);
  gate.learned = std::make_shared<Record>(std::move(model.input));

  std::string last = name;
  for (NodeDescription& node : inner.nodes) {
    node.name = fmt::format("{}/{}", name, node.name);
    insert_after(description, std::exchange(last, node.name), node);
  }
}

void expand_models(Resolved& description, Purpose purpose) {
  std::vector<std::string> models;
  for (NodeDescription& node : description.nodes) {
    if (node.learned) continue;
    if (node.type == ModelNode::kType) {
      models.push_back(node.name);
    } else {
      apply_shipped_model(description, node, purpose);
    }
  }
  for (const std::string& name : models) expand_model(description, name);
}

}  // namespace radial
