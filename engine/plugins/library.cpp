#include "engine/plugins/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include "radial/error.hpp"
#include "radial/node_type.hpp"

namespace radial {
namespace {

constexpr const char* kEntryPoint = "radial_plugin_info";

// Never unloaded: results and exceptions may outlive a pipeline and still point into its plugins.
boost::dll::shared_library open_for_good(const std::filesystem::path& file) {
  const auto mode = boost::dll::load_mode::rtld_now | boost::dll::load_mode::type(RTLD_NODELETE);
  std::error_code error;
  boost::dll::shared_library library(std::filesystem::absolute(file), mode, error);
  if (!error) return library;
  const char* cause = ::dlerror();
  throw Error(
      fmt::format("cannot load the plugin {}: {}", file.string(), cause ? cause : error.message()));
}

}  // namespace

std::vector<const NodeType*> load_plugin(const std::filesystem::path& library) {
  const boost::dll::shared_library loaded = open_for_good(library);
  if (!loaded.has(kEntryPoint)) {
    throw Error(
        fmt::format("{} is no Radial plugin: it lacks {}()", library.string(), kEntryPoint));
  }
  const PluginInfo* info = loaded.get<const PluginInfo*()>(kEntryPoint)();
  if (info->abi_version != kAbiVersion) {
    throw Error(fmt::format(
        "the plugin {} was built for ABI version {}, and this Radial has {}; rebuild it",
        library.string(), info->abi_version, kAbiVersion));
  }
  std::vector<const NodeType*> types;
  for (const NodeType* type = info->nodes; type != nullptr; type = type->next)
    types.push_back(type);
  std::ranges::sort(types, {}, [](const NodeType* type) { return std::string_view(type->name); });
  return types;
}

std::filesystem::path manifest_of(std::filesystem::path library) {
  return library.replace_extension(".nodes");
}

std::filesystem::path engine_library() { return boost::dll::this_line_location(); }

std::filesystem::path installed_plugin_folder() {
  return engine_library().parent_path() / "radial";
}

}  // namespace radial
