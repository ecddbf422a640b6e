#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace radial {

/// Rejects an output that is one of `inputs`, that two writers or two items would share, or that
/// would replace a file of another kind.
/// Returns whether a node writes to standard output.
bool check_outputs(const Graph& graph, std::span<const Item> items,
                   std::vector<std::filesystem::path> inputs,
                   std::span<const std::filesystem::path> other_outputs);

}  // namespace radial
