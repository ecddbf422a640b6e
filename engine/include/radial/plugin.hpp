// All that a plugin includes.
#pragma once

#include "radial/learner.hpp"
#include "radial/node.hpp"
#include "radial/node_type.hpp"
#include "radial/source.hpp"
#include "radial/step.hpp"

namespace radial::detail {

[[gnu::visibility("hidden")]] inline PluginInfo this_plugin{kAbiVersion, nullptr};

// Runs as the library loads, before its version is checked, so it calls nothing in the engine.
template <class T>
struct Registration {
  explicit Registration(const NodeType& declared) : type(declared) {
    type.create = []() -> Node* { return new T; };
    type.next = this_plugin.nodes;
    this_plugin.nodes = &type;
  }
  NodeType type;
};

}  // namespace radial::detail

extern "C" [[gnu::visibility("default"), gnu::used]] inline const radial::PluginInfo*
radial_plugin_info() {
  return &radial::detail::this_plugin;
}

/// Adds a node to the plugin: RADIAL_NODE(Invert, "invert", "One line of help").
#define RADIAL_NODE(Class, ...)                                            \
  static const ::radial::detail::Registration<Class> radial_node_##Class { \
    { __VA_ARGS__ }                                                        \
  }
