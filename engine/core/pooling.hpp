// What the pools of pictures and of results share.
#pragma once

#include <cstddef>
#include <memory>

namespace radial {

inline constexpr size_t kMostPooled = 8;  // beyond these, a buffer is freed by its last holder

// Locking a weak pointer orders this thread after the last holder's release; use_count() does not.
template <class T>
bool is_unshared(const std::shared_ptr<T>& memory) {
  return memory.use_count() == 1 && std::weak_ptr(memory).lock() != nullptr;
}

}  // namespace radial
