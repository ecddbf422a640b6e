#include "engine/graph/topology.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"

namespace radial {

void sort_nodes(Description& description) {
  const size_t count = description.nodes.size();
  std::vector<std::vector<size_t>> consumers(count);
  std::vector<size_t> waiting(count);
  for (const Link& link : description.links) {
    const size_t to = node_index(description, link.to.node, link.place);
    consumers[node_index(description, link.from.node, link.place)].push_back(to);
    ++waiting[to];
  }
  std::set<size_t> ready;
  for (size_t node = 0; node < count; ++node) {
    if (waiting[node] == 0) ready.insert(node);
  }
  std::vector<NodeDescription> sorted;
  while (!ready.empty()) {
    const size_t node = ready.extract(ready.begin()).value();
    sorted.push_back(description.nodes[node]);
    for (const size_t consumer : consumers[node]) {
      if (--waiting[consumer] == 0) ready.insert(consumer);
    }
  }
  for (size_t node = 0; node < count; ++node) {
    if (waiting[node] == 0) continue;
    reject(description.nodes[node].place,
           fmt::format("the links form a loop, which '{}' is in or behind",
                       description.nodes[node].name));
  }
  description.nodes = std::move(sorted);
}

Description upstream_of(const Description& description, std::string_view name) {
  std::set<std::string_view> kept{name};
  for (auto node = description.nodes.rbegin(); node != description.nodes.rend(); ++node) {
    if (!kept.contains(node->name)) continue;
    for (const Link& link : description.links) {
      if (link.to.node == node->name) kept.insert(link.from.node);
    }
  }
  Description part = description;
  std::erase_if(part.nodes, [&](const NodeDescription& node) { return !kept.contains(node.name); });
  std::erase_if(part.links, [&](const Link& link) { return !kept.contains(link.to.node); });
  return part;
}

void append_behind(Description& description, std::string producer, NodeDescription node) {
  description.links.push_back({{std::move(producer)}, {node.name}});
  description.nodes.push_back(std::move(node));
}

void insert_after(Description& description, const std::string& producer, NodeDescription node) {
  Link into{{producer, {}}, {node.name, {}}, node.place};
  for (Link& link : description.links) {
    if (link.from.node == producer) link.from.node = node.name;
  }
  const size_t position = node_index(description, into.from.node) + 1;
  description.links.push_back(std::move(into));
  description.nodes.insert(description.nodes.begin() + ptrdiff_t(position), std::move(node));
}

}  // namespace radial
