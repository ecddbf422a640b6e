#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/description/variables.hpp"
#include "engine/description/yaml.hpp"
#include "radial/description.hpp"

namespace radial {

inline constexpr size_t kMaxDescriptionBytes = size_t{4} << 20;

/// The graph under the keys `nodes` and `links` of `map`.
Description read_graph(const Yaml& map, const Variables& variables);

/// As Description::load, from the file's parsed text.
Description read_description(const Yaml& root, const std::filesystem::path& file,
                             std::span<const std::string> overrides);

}  // namespace radial
