#include "engine/train/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/settings.hpp"

namespace radial {
namespace {

// From the gate behind the source to `last`.
std::vector<const Vertex*> data_chain(const Vertex& last) {
  std::vector<const Vertex*> chain;
  for (const Vertex* vertex = &last; !vertex->feeders.empty(); vertex = vertex->feeders[0]) {
    const auto refuse = [&](std::string_view reason) {
      reject(vertex->description.place,
             fmt::format("{} cannot be saved in a model: {}", vertex->node->name(), reason));
    };
    if (vertex->feeders[0] == nullptr) refuse("its data port is not linked");
    if (vertex->producers[0] != vertex->feeders[0]->node->outputs()[0])
      refuse("it is not fed by a first output");
    for (const InputPort* in : std::span(vertex->node->inputs()).subspan(1)) {
      if (in->linked() && in->need != Need::teacher)
        refuse(fmt::format("it also needs its input '{}'", in->name));
    }
    if (dynamic_cast<const LeftOutOfModels*>(vertex->node.get()) == nullptr)
      chain.push_back(vertex);
  }
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace

void check_savable(const Vertex& last) { data_chain(last); }

ModelFile assemble_model(const Vertex& last) {
  const std::vector<const Vertex*> chain = data_chain(last);
  ModelFile model{.input = *freeze(*chain[0]->node, chain[0]->description).learned};

  Description stored;
  for (const Vertex* vertex : std::span(chain).subspan(1)) {
    NodeDescription node = freeze(*vertex->node, vertex->description);
    node.name.erase(0, node.name.rfind('/') + 1);
    if (has_node(stored, node.name)) node.name = free_name(stored, node.type);
    stored.nodes.push_back(std::move(node));
  }
  model.nodes = std::move(stored.nodes);

  for (const OutputPort* out : last.node->outputs()) {
    if (!out->has_format()) continue;
    for (const Symbol label : out->format().classes) model.labels.emplace_back(label.text());
  }
  return model;
}

}  // namespace radial
