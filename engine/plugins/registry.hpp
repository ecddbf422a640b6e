// The node types of this process: the engine's own, and those of the plugins on the search path.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "radial/description.hpp"
#include "radial/node.hpp"
#include "radial/node_type.hpp"

namespace radial {

struct KnownType {
  const NodeType* type;
  std::filesystem::path library;  ///< Empty for the engine's own.
};

struct Catalogue {
  std::vector<KnownType> types;       ///< In name order.
  std::vector<std::string> problems;  ///< Plugins that would not load, and names taken twice.
};

/// Loads only the plugin that provides `name`. Rejects an unknown name at `place`.
KnownType find_node_type(std::string_view name, const Place& place = {});

/// Loads every plugin.
Catalogue list_node_types();

/// A fresh node with default parameters.
std::unique_ptr<Node> create_node(const NodeDescription& description);

/// The same, only to read its ports, parameters and offers. A plugin's type is made once.
std::shared_ptr<const Node> declaration_of(const NodeDescription& description);

}  // namespace radial
