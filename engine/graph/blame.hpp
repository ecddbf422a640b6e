#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace radial {

/// Call it in a handler. Gives the exception in flight as an Error of the same class, with `who`
/// in front of its message; whatever else a plugin threw becomes a plain Error.
std::exception_ptr blame(std::string_view who);

std::string message_of(const std::exception_ptr& error);

/// Runs a call into a node, so that what it throws names the node.
template <class Call>
decltype(auto) as_node(std::string_view name, Call&& call) {
  try {
    return call();
  } catch (...) {
    std::rethrow_exception(blame(name));
  }
}

}  // namespace radial
