#pragma once

#include <radial/description.hpp>

namespace radial::fuzz {

/// Whether a description is sure to touch no file, device or network, and so may come alive.
bool stays_in_memory(const Description& description);

}  // namespace radial::fuzz
