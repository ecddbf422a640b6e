// radial-manifest LIBRARY: writes the list of a plugin's nodes beside it.
#include <cstdio>

#include "engine/plugins/library.hpp"
#include "radial/files.hpp"
#include "radial/node_type.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: radial-manifest LIBRARY\n", stderr);
    return 2;
  }
  radial::AtomicFile manifest(radial::manifest_of(argv[1]));
  for (const radial::NodeType* type : radial::load_plugin(argv[1]))
    manifest.stream() << type->name << '\n';
  manifest.commit();
} catch (const std::exception& error) {
  std::fprintf(stderr, "radial-manifest: %s\n", error.what());
  return 1;
}
