#include "engine/graph/graph.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/blame.hpp"
#include "engine/graph/compare.hpp"
#include "engine/graph/ports.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/wiring.hpp"
#include "engine/plugins/registry.hpp"

namespace radial {
namespace {

void load_learned(const Vertex& vertex) {
  const NodeDescription& description = vertex.description;
  Learner* learner = vertex.learner();
  if (learner == nullptr)
    reject(description.place,
           fmt::format("{}: {} learns nothing", description.name, description.type));
  as_node(description.name, [&] { learner->load(*description.learned); });
  Wiring::set_fitted(*learner);
}

void require_inputs(const Vertex& vertex) {
  for (const InputPort* in : vertex.node->inputs()) {
    if (in->need != Need::required || in->linked()) continue;
    reject(vertex.description.place, fmt::format("{}: nothing is linked to its input '{}' ({})",
                                                 vertex.node->name(), in->name, in->help));
  }
}

// The stricter use wins, and the first consumer that names channels. Grey must do for all.
void merge_wish(OutputPort& port, const Wish& wish) {
  Wish merged = port.wish().channels.empty() ? wish : port.wish();
  merged.use = std::max(port.wish().use, wish.use);
  merged.grey = port.wish().grey && wish.grey;
  Wiring::set_wish(port, std::move(merged));
}

// A node that wishes for nothing, and can pass its input on, speaks for its consumers.
Wish wish_at(const Node& node, const InputPort& in) {
  if (Wiring::wish(in)) return *Wiring::wish(in);
  const bool passes_on =
      &in == node.inputs()[0] && !node.outputs().empty() && node.outputs()[0]->kinds == in.kinds;
  Wish wish = passes_on ? node.outputs()[0]->wish() : Wish{};
  wish.grey = false;  // it may read colours itself
  return wish;
}

void copy_wishes(const Node& from, const Node& to) {
  for (size_t i = 0; i < to.outputs().size(); ++i)
    Wiring::set_wish(*to.outputs()[i], from.outputs()[i]->wish());
}

// Returns whether every linked input has a format. Marks the node if one of them changed.
bool take_formats(Vertex& vertex) {
  for (size_t i = 0; i < vertex.producers.size(); ++i) {
    const OutputPort* producer = vertex.producers[i];
    if (producer == nullptr) continue;
    if (!producer->has_format()) return false;
    InputPort& in = *vertex.node->inputs()[i];
    if (vertex.negotiated && in.format() == producer->format()) continue;
    vertex.negotiated = false;
    if ((in.kinds & bit(producer->format().kind)) == 0) {
      throw UsageError(kind_mismatch(vertex.feeders[i]->node->name(), vertex.node->name(), in,
                                     bit(producer->format().kind)));
    }
    Wiring::set_format(in, producer->format());
  }
  return true;
}

}  // namespace

NodeReport Vertex::report(bool pictures) const {
  NodeReport result{
      {.wants_pictures = pictures}, description.name, description.type, backend_of(*node)};
  as_node(description.name, [&] { node->report(result); });
  return result;
}

Graph::Graph(const Description& resolved, const Options& options,
             const std::set<std::string>& fitting)
    : description_(resolved) {
  vertices_.reserve(resolved.nodes.size());  // vertices point at each other
  const MessageHandler messages =
      options.compare ? without_echoes(options.messages) : options.messages;
  for (const NodeDescription& node : resolved.nodes) add(node, messages, options.pictures);
  for (const Link& link : resolved.links) connect(link);
  for (const Vertex& each : vertices_) require_inputs(each);
  for (const std::string& name : fitting) Wiring::set_fitting(*vertex(name).learner(), true);
  prepare();
}

Vertex& Graph::vertex(std::string_view name) { return vertices_[node_index(description_, name)]; }

void Graph::add(const NodeDescription& description, const MessageHandler& messages, bool pictures) {
  Vertex& added = vertices_.emplace_back(Vertex{description, create_node(description)});
  Node& node = *added.node;
  Wiring::place(node, description.name, uint32_t(vertices_.size() - 1), messages, pictures);
  apply_settings(node, description);
  if (description.learned) load_learned(added);
  for (OutputPort* out : node.outputs()) Wiring::set_slot(*out, slot_count_++);
  added.producers.resize(node.inputs().size());
  added.feeders.resize(node.inputs().size());
}

void Graph::connect(const Link& link) {
  const Vertex& from = vertex(link.from.node);
  Vertex& to = vertex(link.to.node);
  OutputPort& out = output_of(*from.node, link);
  InputPort& in = input_of(*to.node, link);
  const auto index = size_t(std::ranges::find(to.node->inputs(), &in) - to.node->inputs().begin());
  if (in.linked()) {
    reject(
        link.place,
        fmt::format("{}.{} is already fed by {}; `radial inspect {}` lists its inputs",
                    link.to.node, in.name, to.feeders[index]->node->name(), to.description.type));
  }
  Wiring::set_slot(in, out.slot());
  to.producers[index] = &out;
  to.feeders[index] = &from;
}

void Graph::require_sinks() const {
  for (const Vertex& each : vertices_) {
    const std::string& name = each.node->name();
    const auto leaves_it = [&](const Link& link) { return link.from.node == name; };
    if (each.node->outputs().empty() || std::ranges::any_of(links(), leaves_it)) continue;
    reject(each.description.place,
           fmt::format("{}: its results go nowhere; link it with '!' to a sink, or to nullsink",
                       name));
  }
}

void Graph::prepare() {
  for (const Vertex& each : vertices_) {
    for (OutputPort* out : each.node->outputs()) Wiring::set_wish(*out, {.grey = true});
  }
  for (auto each = vertices_.rbegin(); each != vertices_.rend(); ++each) {
    Node& node = *each->node;
    each->negotiated = false;
    if (const std::string_view original = original_of(node.name()); !original.empty())
      copy_wishes(*vertex(original).node, node);
    try {
      as_node(node.name(), [&] { node.prepare(); });
    } catch (const UsageError& error) {
      reject(each->description.place, error.what());
    }
    for (size_t i = 0; i < each->producers.size(); ++i) {
      if (each->producers[i] != nullptr)
        merge_wish(*each->producers[i], wish_at(node, *node.inputs()[i]));
    }
  }
}

void Graph::revise(NodeDescription description) {
  Vertex& revised = vertex(description.name);
  const bool taught = description.learned != revised.description.learned;
  revised.description = std::move(description);
  apply_settings(*revised.node, revised.description);
  if (taught) load_learned(revised);
  revised.negotiated = false;
  as_node(revised.node->name(), [&] { revised.node->prepare(); });
}

void Graph::negotiate() {
  for (Vertex& each : vertices_) {
    if (!take_formats(each) || each.negotiated) continue;
    as_node(each.node->name(), [&] { each.node->negotiate(); });
    each.negotiated = true;
  }
}

}  // namespace radial
