// What `radial inspect` prints.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "radial/description.hpp"

namespace radial {

/// Every node type in a line, then any plugin that would not load.
std::string describe_node_types();

/// A node type's ports and parameters.
std::string describe_node_type(std::string_view type);

/// The same for every type, in Markdown.
std::string node_reference();

/// A pipeline as it would run, with its models expanded.
std::string describe_pipeline(const Description& description);

/// The same as a Graphviz graph.
std::string draw_pipeline(const Description& description);

/// What a model takes, its nodes, and what they learned.
std::string describe_model(const std::filesystem::path& model);

/// How the source for a file's extension understands it, given `settings` ("KEY=VALUE").
std::string describe_data(const std::filesystem::path& file,
                          std::span<const std::string> settings = {});

/// Whether a word stands for a YAML file, as opposed to a launch line that ends in one.
bool names_yaml_file(const std::string& word);

/// Whether a file is a model, as opposed to a description.
bool is_model_file(const std::filesystem::path& file);

}  // namespace radial
