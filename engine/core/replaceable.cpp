#include "engine/core/replaceable.hpp"

#include <fmt/core.h>

#include <fstream>

#include "radial/error.hpp"

namespace radial {

std::string head_of(const std::filesystem::path& file) {
  std::string head(size_t{1} << 16, '\0');
  std::ifstream stream(file, std::ios::binary);
  head.resize(size_t(stream.read(head.data(), std::ssize(head)).gcount()));
  return head;
}

void require_replaceable(const std::filesystem::path& file, std::string_view kind,
                         bool (*is_alike)(std::string_view head)) {
  std::error_code no_regular_file;
  const uintmax_t size = std::filesystem::file_size(file, no_regular_file);
  if (no_regular_file || size == 0 || is_inherited_stream(file) || is_alike(head_of(file))) return;
  throw UsageError(
      fmt::format("refusing to replace {}, which is not {}; remove it, or name another file",
                  file.string(), kind));
}

}  // namespace radial
