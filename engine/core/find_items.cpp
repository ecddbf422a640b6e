#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "radial/error.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

bool has_wildcard(const fs::path& part) {
  return part.native().find_first_of("*?[") != std::string::npos;
}

// Gathers the files below one folder that match the rest of a pattern, as relative paths.
class PatternWalk {
 public:
  PatternWalk(fs::path root, std::vector<std::string> parts)
      : root_(std::move(root)), parts_(std::move(parts)) {
    if (parts_.back() == "**") parts_.emplace_back("*");
    visit("", 0);
  }

  std::vector<std::string> files;

 private:
  void visit(const std::string& folder, size_t depth) {
    const std::string& part = parts_[depth];
    const bool any_depth = part == "**";
    if (any_depth) visit(folder, depth + 1);

    for (const fs::directory_entry& entry : list(folder)) {
      const std::string name = entry.path().filename();
      if (::fnmatch(part.c_str(), name.c_str(), FNM_PERIOD) != 0) continue;
      std::error_code dangling;
      if (!entry.is_directory(dangling)) {
        if (depth + 1 == parts_.size()) files.push_back(folder + name);
      } else if (any_depth) {
        if (!leads_back_up(entry)) visit(folder + name + '/', depth);
      } else if (depth + 1 < parts_.size()) {
        visit(folder + name + '/', depth + 1);
      }
    }
  }

  // A link to a folder that is being walked would be followed for ever.
  static bool leads_back_up(const fs::directory_entry& entry) {
    if (!entry.is_symlink()) return false;
    for (fs::path above = entry.path().parent_path(); above.has_relative_path();
         above = above.parent_path()) {
      if (fs::equivalent(above, entry.path())) return true;
    }
    return false;
  }

  fs::directory_iterator list(const std::string& folder) const {
    const fs::path full = (root_.empty() ? "." : root_) / folder;
    std::error_code error;
    fs::directory_iterator entries(full, error);
    if (error) throw Error(fmt::format("cannot list {}: {}", full.string(), error.message()));
    return entries;
  }

  fs::path root_;
  std::vector<std::string> parts_;
};

std::vector<Item> to_items(const fs::path& root, std::vector<std::string> files) {
  std::ranges::sort(files, natural_less);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  std::vector<Item> items;
  items.reserve(files.size());
  for (const std::string& file : files) {
    items.push_back({.name = fs::path(file).replace_extension(), .path = root / file});
  }
  return items;
}

std::vector<Item> items_in_folder(const fs::path& folder,
                                  std::span<const std::string_view> extensions) {
  std::vector<std::string> files = PatternWalk(folder, {"**"}).files;
  std::erase_if(files, [&](const std::string& file) {
    return std::ranges::count(extensions, extension_of(file)) == 0;
  });
  if (files.empty()) {
    throw Error(fmt::format("the folder {} holds no file that ends in {}", folder.string(),
                            join(extensions)));
  }
  return to_items(folder, std::move(files));
}

}  // namespace

std::vector<Item> find_items(const fs::path& location,
                             std::span<const std::string_view> extensions) {
  std::error_code error;
  const fs::file_status status = fs::status(location, error);
  if (fs::is_directory(status)) return items_in_folder(location, extensions);
  if (fs::exists(status)) return {Item{.name = location.stem(), .path = location}};

  // A name that exists as it is spelled, such as "run [2]", is no pattern.
  fs::path root;
  std::vector<std::string> parts;
  for (const fs::path& part : location) {
    std::error_code absent;
    if (parts.empty() && (!has_wildcard(part) || fs::exists(root / part, absent))) {
      root /= part;
    } else {
      parts.push_back(part.empty() ? "**" : part.string());
    }
  }
  if (parts.empty())
    throw Error(fmt::format("cannot open {}: {}", location.string(), error.message()));

  std::vector<std::string> files = PatternWalk(root, std::move(parts)).files;
  if (files.empty()) throw Error(fmt::format("no file matches {}", location.string()));
  return to_items(root, std::move(files));
}

}  // namespace radial
