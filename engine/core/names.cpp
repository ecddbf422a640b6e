#include "engine/core/names.hpp"

#include <array>

#include "engine/core/text.hpp"
#include "radial/param.hpp"

namespace radial {

std::string_view to_string(Status status) {
  return std::array{"identified", "uncertain", "unknown"}.at(size_t(status));
}

std::string_view to_string(Kind kind) {
  return std::array{"image", "reals", "codes", "windows", "tiles", "decisions"}.at(size_t(kind));
}

std::string_view to_string(Backend backend) {
  return backend == Backend::hardware ? "hardware" : "software";
}

std::string describe(Kinds kinds) {
  if (kinds == kEveryKind) return "anything";
  std::vector<std::string_view> names;
  for (uint8_t index = 0; index < std::variant_size_v<Packet>; ++index) {
    if ((kinds & bit(Kind{index})) != 0) names.push_back(to_string(Kind{index}));
  }
  return join(names, " or ");
}

}  // namespace radial
