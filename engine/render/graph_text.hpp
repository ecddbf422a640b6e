// A description as it stands, unchecked.
#pragma once

#include <string>
#include <string_view>

#include "radial/description.hpp"

namespace radial {

/// "key=value key=value"
std::string settings_text(const NodeDescription& node);

std::string graph_text(const Description& description);

/// Its nodes and links for Graphviz, with `prefix` in front of each node's identifier.
std::string dot_statements(const Description& description, const std::string& prefix = {});
std::string dot_graph(std::string_view statements);

}  // namespace radial
