// A slip of the hand must not cost a file, so an output replaces only one of its own kind.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace radial {

/// The first 64 KiB of a file, which say what it is. Empty if it cannot be read.
std::string head_of(const std::filesystem::path& file);

/// Throws UsageError if `file` has content whose head fails `is_alike`. `kind` reads as "a model".
void require_replaceable(const std::filesystem::path& file, std::string_view kind,
                         bool (*is_alike)(std::string_view head));

/// /dev/stdout, /dev/fd/3 or the like, which is added to even where it leads to a file.
inline bool is_inherited_stream(const std::filesystem::path& file) {
  const std::string& name = file.native();
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/self/fd/");
}

}  // namespace radial
