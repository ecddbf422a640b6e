// From a model to source code for a device.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "radial/description.hpp"

namespace radial {

enum class ExportFormat : uint8_t { c, rtl };

struct ExportOptions {
  ExportFormat format = ExportFormat::c;
  /// Starts every C name and file name. By default it is made from the model file's name.
  std::string name;
  /// For the nodes in the model, each "PARAMETER=VALUE" or "NODE.PARAMETER=VALUE".
  std::vector<std::string> settings;
  /// A source of data to take the golden vectors from. Without it, a seeded stimulus is made up.
  std::optional<Description> golden;
  /// The samples that a model of whole recordings has room for; by default 2 s, and at least 1024.
  std::optional<uint32_t> max_samples;
};

/// Writes `model`, a file or the type of a node that ships with one, to `folder`, in place of any
/// earlier export there, and returns a few lines that sum it up. It replaces only files that an
/// export wrote and nobody has changed. If the model or the folder is refused, nothing is written.
std::string export_model(const std::filesystem::path& model, const std::filesystem::path& folder,
                         const ExportOptions& options = {});

}  // namespace radial
