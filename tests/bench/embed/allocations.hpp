#pragma once

#include <cstdint>

namespace radial::bench {

/// How often this process has asked for heap memory, from C or C++, in any library.
int64_t allocations();

}  // namespace radial::bench
