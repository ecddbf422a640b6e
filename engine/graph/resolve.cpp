#include "engine/graph/resolve.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/core/names.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/compare.hpp"
#include "engine/graph/expand.hpp"
#include "engine/graph/ports.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/topology.hpp"
#include "engine/nodes/app_source.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"

namespace radial {
namespace {

constexpr const char* kRealsToCodes = "digitize";

// Walks a sorted description with the kinds that each output may give.
class KindCheck {
 public:
  explicit KindCheck(Description& description) : description_(description) {
    for (const NodeDescription& node : description.nodes) nodes_[node.name] = declaration_of(node);
  }

  void run() {
    for (const NodeDescription& node : std::vector(description_.nodes)) {
      for (size_t link = 0; link < description_.links.size(); ++link) {
        if (description_.links[link].to.node == node.name) check(link);
      }
    }
  }

 private:
  Kinds offered_to(const Link& link) {
    const Node& producer = *nodes_[link.from.node];
    const Kinds declared = output_of(producer, link).kinds;
    if (const auto* source = dynamic_cast<const AppSource*>(&producer)) return source->kinds();
    const bool passes_on = declared == kEveryKind && data_kinds_.contains(link.from.node);
    return passes_on ? data_kinds_[link.from.node] : declared;
  }

  void check(size_t index) {
    const Link link = description_.links[index];
    const Kinds offered = offered_to(link);
    const Node& consumer = *nodes_[link.to.node];
    const InputPort& in = input_of(consumer, link);

    if ((offered & in.kinds) != 0) {
      if (&in == consumer.inputs()[0]) data_kinds_[link.to.node] = offered & in.kinds;
    } else if ((offered & bit(Kind::reals)) != 0 && (in.kinds & bit(Kind::codes)) != 0) {
      insert_digitize(index);
    } else {
      reject(link.place, kind_mismatch(link.from.node, link.to.node, in, offered));
    }
  }

  void insert_digitize(size_t index) {
    Link& link = description_.links[index];
    NodeDescription node{
        .name = free_name(description_, kRealsToCodes), .type = kRealsToCodes, .place = link.place};
    nodes_[node.name] = declaration_of(node);
    const auto consumer =
        description_.nodes.begin() + ptrdiff_t(node_index(description_, link.to.node));
    Link onward{{node.name, {}}, std::exchange(link.to, {node.name, {}}), link.place};
    description_.nodes.insert(consumer, std::move(node));
    description_.links.push_back(std::move(onward));
  }

  Description& description_;
  std::map<std::string, std::shared_ptr<const Node>> nodes_;
  std::map<std::string, Kinds> data_kinds_;  // what may arrive at each node's data port
};

void gate_sources(Description& description) {
  const auto is_gate = [&](const Link& link) {
    return description.nodes[node_index(description, link.to.node)].type == ModelNode::kType;
  };
  for (const NodeDescription& node : std::vector(description.nodes)) {
    const bool ungated = std::ranges::any_of(description.links, [&](const Link& link) {
      return link.from.node == node.name && !is_gate(link);
    });
    if (ungated && declaration_of(node)->inputs().empty()) {
      insert_after(
          description, node.name,
          {.name = free_name(description, "input"), .type = ModelNode::kType, .place = node.place});
    }
  }
}

void switch_backend(Description& description, Backend backend) {
  for (NodeDescription& node : description.nodes) {
    if (backend_of(*declaration_of(node))) node.settings.push_back(backend_setting(backend));
  }
}

}  // namespace

Resolved resolve(const Description& written, Purpose purpose, const Options& options) {
  Resolved resolved{written};
  if (!written.file.empty()) resolved.files_read.push_back(written.file);
  sort_nodes(resolved);
  expand_models(resolved, purpose);
  KindCheck(resolved).run();
  if (purpose == Purpose::train) gate_sources(resolved);
  if (options.backend) switch_backend(resolved, *options.backend);
  if (options.compare && purpose == Purpose::run) add_hardware_twins(resolved);
  return resolved;
}

std::set<std::string> untrained(const Description& resolved) {
  std::set<std::string> names;
  for (const NodeDescription& node : resolved.nodes) {
    if (!node.learned && dynamic_cast<const Learner*>(declaration_of(node).get()) != nullptr)
      names.insert(node.name);
  }
  return names;
}

}  // namespace radial
