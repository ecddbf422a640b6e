#pragma once

#include <algorithm>
#include <array>
#include <radial/description.hpp>
#include <string_view>

namespace radial::fuzz {

/// Whether a description is sure to touch no file, device or network, and so may come alive.
inline bool stays_in_memory(const Description& description) {
  static constexpr auto kTypes = std::to_array<std::string_view>(
      {"appsink", "appsrc", "digitize", "features", "identity", "nullsink", "rbfnn", "rce", "score",
       "testsrc", "verdict", "vote", "window"});
  const auto names_a_file = [](const Setting& setting) {
    return setting.key == "model" || setting.key == "trace";
  };
  return std::ranges::all_of(description.nodes, [&](const NodeDescription& node) {
    return std::ranges::count(kTypes, node.type) > 0 &&
           std::ranges::none_of(node.settings, names_a_file);
  });
}

}  // namespace radial::fuzz
