#pragma once

#include "radial/description.hpp"
#include "radial/node.hpp"

namespace radial {

/// The two ports of a link. They reject a name that the node does not declare.
OutputPort& output_of(const Node& producer, const Link& link);
InputPort& input_of(const Node& consumer, const Link& link);

/// The message for a port that does not take what it is given.
std::string kind_mismatch(std::string_view producer, std::string_view consumer, const InputPort& in,
                          Kinds found);

}  // namespace radial
