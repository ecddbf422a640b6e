#include <radial/node_type.hpp>

extern "C" const radial::PluginInfo* radial_plugin_info() {
  static const radial::PluginInfo info{radial::kAbiVersion + 1, nullptr};
  return &info;
}
