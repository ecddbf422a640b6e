#pragma once

#include <type_traits>

#include "radial/packet.hpp"

namespace radial {

/// A frame counts as one row, and no packet as none.
inline size_t count_rows(const Packet* packet) {
  const auto rows = []<class T>(const T& content) -> size_t {
    if constexpr (std::is_base_of_v<Origins, T>) {
      return content.rows();
    } else {
      return 1;
    }
  };
  return packet == nullptr ? 0 : std::visit(rows, *packet);
}

}  // namespace radial
