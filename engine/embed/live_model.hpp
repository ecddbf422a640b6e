// Teaching and saving a model of a running pipeline, from its resolved description alone.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "radial/description.hpp"
#include "radial/input.hpp"
#include "radial/options.hpp"

namespace radial {

/// Whether `node` is `owner` or lies inside it. Every node is part of the empty name.
bool is_part_of(std::string_view node, std::string_view owner);

/// The model's classifier after it has seen `examples` in place of the source's packets.
NodeDescription teach_copy(const Description& resolved, std::string_view model,
                           std::span<const Example> examples, const Options& options);

void save_copy(const Description& resolved, std::string_view model,
               const std::filesystem::path& file);

}  // namespace radial
