#pragma once

#include <filesystem>

#include "engine/description/variables.hpp"
#include "engine/description/yaml.hpp"
#include "radial/description.hpp"

namespace radial {

/// The graph under the keys `nodes` and `links` of `map`.
Description read_graph(const Yaml& map, const Variables& variables);

/// The text of a description or a job. Rejects a model.
Yaml read_description_file(const std::filesystem::path& file);

}  // namespace radial
