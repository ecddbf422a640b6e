#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

namespace radial::test {

/// The message of the `Exception` that `action` throws, or "nothing was thrown".
template <class Exception, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Exception& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace radial::test

/// Checks that a text holds a part, and shows both if it does not.
#define CHECK_HOLDS(text, part)                                                                 \
  do {                                                                                          \
    const std::string whole_text(text);                                                         \
    const std::string wanted_part(part);                                                        \
    CHECK_MESSAGE(whole_text.find(wanted_part) != std::string::npos, "expected '", wanted_part, \
                  "' in: ", whole_text);                                                        \
  } while (false)
