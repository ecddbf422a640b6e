#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"
#include "radial/error.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

std::string placeholder_value(std::string_view key, const Item& item, int64_t frame) {
  if (key == "stem") return item.name.substr(item.name.rfind('/') + 1);
  if (key == "name") return item.name;
  if (key == "index") return fmt::format("{}", item.index);
  if (key == "frame") return fmt::format("{:06}", frame);
  if (key == "folder") {
    if (item.path.empty()) return item.name;
    return std::filesystem::absolute(item.path).lexically_normal().parent_path().filename();
  }
  throw UsageError(fmt::format("unknown placeholder {{{}}}{}", key,
                               suggest(key, {"stem", "name", "folder", "index", "frame"})));
}

}  // namespace

std::filesystem::path output_path(const std::filesystem::path& pattern, const Item& item,
                                  int64_t frame) {
  std::string filled;
  std::string_view rest = pattern.native();
  for (size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const size_t close = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz", open + 1);
    if (close == std::string_view::npos || close == open + 1 || rest[close] != '}') {
      filled += rest.substr(0, open + 1);  // a brace that is only part of a name
      rest.remove_prefix(open + 1);
      continue;
    }
    filled += rest.substr(0, open);
    filled += placeholder_value(rest.substr(open + 1, close - open - 1), item, frame);
    rest.remove_prefix(close + 1);
  }
  return filled.append(rest);
}

bool names_each_item(const std::filesystem::path& pattern) {
  return std::ranges::any_of(
      std::array{"{stem}", "{name}", "{folder}", "{index}"},
      [&](const char* key) { return pattern.native().find(key) != std::string::npos; });
}

}  // namespace radial
