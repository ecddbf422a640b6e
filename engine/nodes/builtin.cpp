#include "engine/nodes/builtin.hpp"

#include <array>

#include "engine/nodes/app_sink.hpp"
#include "engine/nodes/app_source.hpp"
#include "engine/nodes/model_node.hpp"

namespace radial {
namespace {

template <class T>
Node* create_builtin() {
  return new T;
}

}  // namespace

std::span<const NodeType> builtin_node_types() {
  static constexpr std::array kTypes{
      NodeType{.name = AppSink::kType,
               .help = "Hands results to the program that embeds the pipeline",
               .create = create_builtin<AppSink>},
      NodeType{.name = AppSource::kType,
               .help = "Takes frames or rows from the program that embeds the pipeline",
               .create = create_builtin<AppSource>},
      NodeType{.name = ModelNode::kType,
               .help = "Runs a trained model. Other settings go to the nodes inside, as lanes=8 or "
                       "rce0.top=3",
               .create = create_builtin<ModelNode>},
  };
  return kTypes;
}

}  // namespace radial
