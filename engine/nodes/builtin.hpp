#pragma once

#include <span>

#include "radial/node_type.hpp"

namespace radial {

/// The nodes that need no plugin.
std::span<const NodeType> builtin_node_types();

}  // namespace radial
