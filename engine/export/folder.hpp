#pragma once

#include <filesystem>
#include <span>

#include "radial/exportable.hpp"

namespace radial {

/// Puts `files` in `folder`, and removes those of the export before. A list in the folder keeps
/// each file's checksum, so that no other file, and none that was edited, is ever lost: if one is
/// in the way, this throws before it writes anything.
void replace_export(const std::filesystem::path& folder, std::span<const ExportedFile> files);

}  // namespace radial
