#pragma once

#include <string>

#include "radial/port.hpp"

namespace radial {

inline constexpr Kinds kEveryKind = detail::kinds_of<Packet>();

/// "image", "codes or image", "anything".
std::string describe(Kinds kinds);

}  // namespace radial
