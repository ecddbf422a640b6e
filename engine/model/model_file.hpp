// A model on disk: a chain of nodes with their parameters and what they learned, as YAML.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/description/yaml.hpp"
#include "radial/description.hpp"
#include "radial/record.hpp"

namespace radial {

struct ModelFile {
  static constexpr int kVersion = 1;
  static constexpr size_t kMaxBytes = size_t{256} << 20;

  Record input;                        ///< What ModelNode expects.
  std::vector<std::string> labels;     ///< The classes that it can name.
  std::vector<NodeDescription> nodes;  ///< Each feeds the next.
};

/// What the file holds, whatever its version and its checksum say.
ModelFile read_model_content(const Yaml& root);

/// These reject what is no model, is of a later version, or was cut or edited.
ModelFile read_model(const Yaml& root);
ModelFile load_model(const std::filesystem::path& file, const Place& named_at = {});

/// Whether a text, or the head of one, is that of a model, sound or not.
inline bool is_model_text(std::string_view text) { return Yaml::has_key(text, "radial_model"); }

/// Throws UsageError if saving a model there would replace a file that is none.
void check_model_output(const std::filesystem::path& file);

/// Replaces `file` atomically, and only with text that reads back as the same model.
void save_model(const ModelFile& model, const std::filesystem::path& file);

/// Of the content, so that line endings, comments and indentation do not count.
std::string checksum(const ModelFile& model);

}  // namespace radial
