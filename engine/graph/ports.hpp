#pragma once

#include "radial/description.hpp"
#include "radial/node.hpp"

namespace radial {

/// The two ports of a link. They reject a name that the node does not declare.
OutputPort& output_of(const Node& producer, const Link& link);
InputPort& input_of(const Node& consumer, const Link& link);

}  // namespace radial
