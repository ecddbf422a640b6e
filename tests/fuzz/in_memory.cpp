#include "tests/fuzz/in_memory.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/plugins/registry.hpp"

namespace radial::fuzz {

constexpr auto kInMemoryTypes = std::to_array<std::string_view>(
    {"appsink", "appsrc", "digitize", "features", "identity", "nullsink", "rbfnn", "rce", "score",
     "testsrc", "verdict", "vote", "window"});

bool stays_in_memory(const Description& description) {
  const auto names_a_file = [](const Setting& setting) {
    return setting.key == "model" || setting.key == "trace";
  };
  return std::ranges::all_of(description.nodes, [&](const NodeDescription& node) {
    return std::ranges::count(kInMemoryTypes, node.type) > 0 &&
           std::ranges::none_of(node.settings, names_a_file);
  });
}

}  // namespace radial::fuzz

// Throws if a plugin does not load, which would otherwise pass for a refusal of each input.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  for (const std::string_view type : radial::fuzz::kInMemoryTypes) radial::find_node_type(type);
  return 0;
}
