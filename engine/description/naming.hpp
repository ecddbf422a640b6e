// Names within a description: of nodes, their ports and their settings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "radial/description.hpp"

namespace radial {

/// Letters, digits, `_` and `-`, not starting with a digit or `-`.
bool is_name(std::string_view text);
void require_name(std::string_view text, const Place& place);

bool has_node(const Description& description, std::string_view name);

/// The first of "<type>0", "<type>1", ... that no node has.
std::string free_name(const Description& description, std::string_view type);

/// Appends `node` after checking its name, if it has one yet, and the limit on nodes.
void append_node(Description& description, NodeDescription node);

/// The position of the node of that name. Rejects an unknown name, at `place`.
size_t node_index(const Description& description, std::string_view name, const Place& place = {});

/// Gives a node a setting whose key is "NODE.PARAMETER". "model0/rce0.units" becomes the setting
/// "rce0.units" of the node model0.
void set_parameter(Description& description, Setting setting);

/// Splits "KEY=VALUE" at its first '='. Empty if it has none.
std::optional<Setting> split_assignment(std::string_view text, const Place& place);

/// The same for what `--set` was given. Rejects a text with no '='.
Setting parse_override(std::string_view text);

/// Whether a key is NODE.PARAMETER rather than a variable.
inline bool names_parameter(std::string_view key) { return key.find('.') != key.npos; }

/// Splits "node" or "node.port", and joins it again.
Endpoint parse_endpoint(std::string_view text);
std::string endpoint_text(const Endpoint& end);

}  // namespace radial
