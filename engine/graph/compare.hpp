#pragma once

#include "radial/description.hpp"
#include "radial/node.hpp"

namespace radial {

/// Sets every node that has both backends to software, gives it a hardware twin with the same
/// inputs, and adds a node that fails at the first difference between the two. So one pass over
/// the input compares both, and sinks write once.
void add_hardware_twins(Description& description);

/// The name of the node whose twin this is; empty if it is no twin.
std::string_view original_of(std::string_view name);

/// Lets a twin speak under its original's name, and passes on once what both of them say.
MessageHandler without_echoes(MessageHandler handler);

}  // namespace radial
