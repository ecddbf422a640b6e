#pragma once

#include <optional>
#include <string>

#include "radial/packet.hpp"

namespace radial {

/// Where two packets first differ, and the two values there. Null is the same as no rows.
std::optional<std::string> first_difference(const Packet* software, const Packet* hardware);

}  // namespace radial
