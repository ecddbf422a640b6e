// The shape of a description's graph, by its links alone.
#pragma once

#include <string_view>
#include <vector>

#include "radial/description.hpp"

namespace radial {

/// Puts producers before consumers, and otherwise keeps the written order. Rejects a loop.
void sort_nodes(Description& description);

/// The node and all that feeds it. The description is sorted.
Description upstream_of(const Description& description, std::string_view name);

/// Adds `node` as one more consumer of the first output of `producer`.
void append_behind(Description& description, std::string producer, NodeDescription node);

/// Splices `node` in behind the first output of `producer`, before all of its consumers.
void insert_after(Description& description, const std::string& producer, NodeDescription node);

}  // namespace radial
