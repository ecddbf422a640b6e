// What a plugin library tells the engine, as plain data.
#pragma once

#include <cstdint>

namespace radial {

class Node;

/// Rises with every change to the layout of a type in these headers.
inline constexpr uint32_t kAbiVersion = 1;

struct NodeType {
  const char* name;
  const char* help;
  /// For a source with a `location`, the extensions that `radial inspect FILE` gives it, as
  /// ".csv .tsv"; "*" takes the files that no other source claims.
  const char* opens = "";
  Node* (*create)() = nullptr;
  const NodeType* next = nullptr;
};

/// What the entry point returns. The version comes first in every release.
struct PluginInfo {
  uint32_t abi_version;
  const NodeType* nodes;
};

}  // namespace radial
