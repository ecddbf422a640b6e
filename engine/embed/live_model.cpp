#include "engine/embed/live_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/description/naming.hpp"
#include "engine/graph/topology.hpp"
#include "engine/nodes/app_source.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/run/session.hpp"
#include "engine/train/assemble.hpp"
#include "engine/train/fit.hpp"

namespace radial {
namespace {

std::string_view outermost(std::string_view node) { return node.substr(0, node.find('/')); }

bool is_teachable(const NodeDescription* node) {
  return dynamic_cast<const Learner&>(*declaration_of(*node)).teachable();
}

// The node that a model ends in. Where no model is named, one that can be taught is meant.
const NodeDescription& last_learner(const Description& resolved, std::string_view model) {
  if (!model.empty()) node_index(resolved, model);
  std::vector<const NodeDescription*> learners;
  for (const NodeDescription& node : resolved.nodes) {
    if (node.learned && node.type != ModelNode::kType && is_part_of(node.name, model))
      learners.push_back(&node);
  }
  if (std::ranges::any_of(learners, is_teachable))
    std::erase_if(learners, std::not_fn(is_teachable));
  if (learners.empty())
    throw UsageError("expected `model location=FILE` in the pipeline, found nothing that learned");
  const std::string_view first = outermost(learners.front()->name);
  const std::string_view last = outermost(learners.back()->name);
  if (first != last)
    throw UsageError(fmt::format("name the model that is meant: {} or {}", first, last));
  return *learners.back();
}

// What lies between a source and `last`, with an appsrc for that source.
Description fed_by_program(const Description& resolved, const NodeDescription& last) {
  Description part = upstream_of(resolved, last.name);
  if (NodeDescription& source = part.nodes.front(); source.type != AppSource::kType)
    source = {.name = source.name, .type = AppSource::kType};
  return part;
}

}  // namespace

bool is_part_of(std::string_view node, std::string_view owner) {
  return owner.empty() || node == owner || outermost(node) == owner;
}

NodeDescription teach_copy(const Description& resolved, std::string_view model,
                           std::span<const Example> examples, const Options& options) {
  const NodeDescription& pupil = last_learner(resolved, model);
  if (!is_teachable(&pupil))
    throw UsageError(fmt::format("{} cannot be taught more; train it anew", pupil.name));
  Session session({with_examples(fed_by_program(resolved, pupil), examples)}, options,
                  {pupil.name});
  Runner& runner = session.runner(BadItem::is_fatal);
  while (runner.step()) {
  }
  const Vertex& vertex = session.graph().vertex(pupil.name);
  if (!vertex.negotiated)
    throw InputError(fmt::format("{}: there is no data to learn from", pupil.name));
  fit_learner(vertex, options);
  return as_fitted(vertex);
}

void save_copy(const Description& resolved, std::string_view model,
               const std::filesystem::path& file) {
  const NodeDescription& last = last_learner(resolved, model);
  // What the pipeline does ahead of the model is no part of it.
  Description alone = upstream_of(resolved, last.name);
  const std::string_view owner = outermost(last.name);
  std::erase_if(alone.nodes, [&](const auto& node) { return !is_part_of(node.name, owner); });
  std::erase_if(alone.links, [&](const Link& link) { return !is_part_of(link.from.node, owner); });
  const std::string source = alone.add(AppSource::kType);
  alone.links.push_back({{source, {}}, {alone.nodes.front().name, {}}});

  Graph graph(resolve(alone, Purpose::train, {}), {});
  dynamic_cast<AppSource&>(*graph.vertex(source).node).assume_model_format();
  graph.negotiate();
  save_model(assemble_model(graph.vertex(last.name)), file);
}

}  // namespace radial
