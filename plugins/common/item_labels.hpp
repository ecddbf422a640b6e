// Labels and groups that come from the names of files and folders.
#pragma once

#include <filesystem>
#include <radial/item.hpp>
#include <radial/node.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace radial {

/// The `label-from` and `group-from` parameters of a source of files.
class ItemLabels {
 public:
  explicit ItemLabels(Node* node);

  /// Throws UsageError if either is malformed.
  void check() const;

  /// The files at `location`, with their labels and groups. `extensions` are spelled as in
  /// NodeType::opens. Throws Error for a file whose name does not match.
  std::vector<Item> find(const Path& location, std::string_view extensions) const;

  bool gives_label() const { return label_from_.given(); }
  bool gives_group() const { return group_from_.given(); }

 private:
  Param<std::string> label_from_;
  Param<std::string> group_from_;
};

/// "wave.01.json" gives "wave".
std::string name_to_first_dot(const std::filesystem::path& file);

}  // namespace radial
