// Between a description's settings and a node's parameters.
#pragma once

#include <optional>
#include <string_view>

#include "radial/description.hpp"
#include "radial/node.hpp"

namespace radial {

inline constexpr std::string_view kBackendKey = "backend";
inline constexpr std::string_view kTraceKey = "trace";

/// Null if the node has none of that name.
Parameter* find_parameter(const Node& node, std::string_view name);

/// A required parameter that has no value; null if there is none.
const Parameter* missing_parameter(const Node& node);

/// A setting's value as a parameter of the type Path reads it. Rejects an empty one.
Path path_of(const Setting& setting);

/// Empty for a node that runs only on the host.
std::optional<Backend> backend_of(const Node& node);

/// The file that a node on hardware writes its waveforms to; empty if there is none.
Path trace_of(const Node& node);

/// The setting that puts a node on `backend`.
Setting backend_setting(Backend backend);

/// Rejects an unknown key, a bad value, and a change to what a `trained` node depends on.
void apply_setting(Node& node, std::string_view type, const Setting& setting, bool trained);

/// Applies them all, then rejects a required parameter that is missing.
void apply_settings(Node& node, const NodeDescription& description);

/// The node as a model stores it: its parameters by their roles, and what it learned.
NodeDescription freeze(const Node& node, const NodeDescription& description);

}  // namespace radial
