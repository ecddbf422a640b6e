// All that a plugin includes.
#pragma once

#include <cstdint>

#include "radial/learner.hpp"
#include "radial/node.hpp"
#include "radial/source.hpp"
#include "radial/step.hpp"

namespace radial {

/// Rises with every change to the layout of a type in these headers.
inline constexpr uint32_t kAbiVersion = 1;

struct NodeType {
  const char* name;
  const char* help;
  /// For a source with a `location`, the extensions that `radial inspect FILE` gives it, as
  /// ".csv .tsv"; "*" takes the files that no other source claims.
  const char* opens = "";
  Node* (*create)() = nullptr;
  const NodeType* next = nullptr;
};

/// What the entry point returns. The version comes first in every release.
struct PluginInfo {
  uint32_t abi_version;
  const NodeType* nodes;
};

namespace detail {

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

}  // namespace detail
}  // namespace radial

extern "C" [[gnu::visibility("default"), gnu::used]] inline const radial::PluginInfo*
radial_plugin_info() {
  return &radial::detail::this_plugin;
}

/// Adds a node to the plugin: RADIAL_NODE(Invert, "invert", "One line of help").
#define RADIAL_NODE(Class, ...)                                            \
  static const ::radial::detail::Registration<Class> radial_node_##Class { \
    { __VA_ARGS__ }                                                        \
  }
