#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <vector>

namespace radial::rce {

/// Starts on a cache line, so that no vector load straddles two.
template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// 32-bit lanes in the widest vector that the kernels use.
constexpr size_t kMaxVectorLanes = 16;

constexpr size_t round_up(size_t count, size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

}  // namespace radial::rce
