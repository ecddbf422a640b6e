#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace radial {

struct NodeType;

/// Loads a plugin for the life of the process and returns its node types, in name order. Throws
/// Error with the path and the cause.
std::vector<const NodeType*> load_plugin(const std::filesystem::path& library);

/// The file beside a plugin that lists its nodes' names, one a line.
std::filesystem::path manifest_of(std::filesystem::path library);

/// The file of libradial itself.
std::filesystem::path engine_library();

/// The folder beside libradial that holds the plugins installed with it.
std::filesystem::path installed_plugin_folder();

}  // namespace radial
