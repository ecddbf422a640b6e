#pragma once

#include <string_view>

#include "radial/description.hpp"

namespace radial {

/// Throws UsageError, with the place in front of `message`.
[[noreturn]] void reject(const Place& place, std::string_view message);

}  // namespace radial
