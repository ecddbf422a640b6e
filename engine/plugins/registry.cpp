#include "engine/plugins/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <ranges>
#include <set>
#include <sstream>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/nodes/builtin.hpp"
#include "engine/plugins/library.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

// By real path, so that a library reached by two ways is one.
std::set<fs::path> libraries_on_search_path() {
  std::vector<fs::path> folders{installed_plugin_folder()};
  const char* variable = std::getenv("RADIAL_PLUGIN_PATH");
  std::istringstream list(variable != nullptr ? variable : "");
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);

  std::set<fs::path> libraries;
  for (const fs::path& folder : folders) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(fs::canonical(folder, absent), absent)) {
      if (entry.path().extension() != ".so") continue;
      libraries.insert(entry.is_symlink() ? fs::weakly_canonical(entry.path()) : entry.path());
    }
  }
  return libraries;
}

class Registry {
 public:
  static Registry& instance() {
    static Registry& registry = *new Registry;  // never destroyed: its nodes' plugins end first
    return registry;
  }

  KnownType find(std::string_view name, const Place& place) {
    const std::lock_guard lock(mutex_);
    if (!providers_.contains(name)) load_all();  // a manifest may be out of date
    return resolve(name, place);
  }

  std::shared_ptr<const Node> declaration(const NodeDescription& description) {
    const NodeType* type = find(description.type, description.place).type;
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const Node>& node = declarations_[type];
    if (!node) node.reset(type->create());
    return node;
  }

  Catalogue list() {
    const std::lock_guard lock(mutex_);
    load_all();
    Catalogue catalogue;
    for (const auto& [path, library] : libraries_) {
      if (!library.problem.empty()) catalogue.problems.push_back(library.problem);
    }
    for (const auto& [name, paths] : providers_) {
      if (paths.size() > 1) {
        catalogue.problems.push_back(taken_twice(name, paths));
      } else if (const NodeType* type = libraries_[*paths.begin()].find(name)) {
        catalogue.types.push_back({type, *paths.begin()});
      }
    }
    return catalogue;
  }

 private:
  struct Library {
    bool tried = false;
    std::vector<const NodeType*> types;
    std::string problem;

    const NodeType* find(std::string_view name) const {
      const auto found =
          std::ranges::find_if(types, [&](const NodeType* type) { return name == type->name; });
      return found == types.end() ? nullptr : *found;
    }
  };

  Registry() {
    Library& engine = libraries_[""] = {.tried = true};
    for (const NodeType& type : builtin_node_types()) {
      engine.types.push_back(&type);
      providers_[type.name].insert("");
    }
    for (const fs::path& path : libraries_on_search_path()) {
      libraries_[path];
      std::ifstream manifest(manifest_of(path));
      if (!manifest) load(path);
      for (std::string name; manifest >> name;) providers_[name].insert(path);
    }
  }

  const Library& load(const fs::path& path) {
    Library& library = libraries_[path];
    if (std::exchange(library.tried, true)) return library;
    try {
      library.types = load_plugin(path);
    } catch (const Error& error) {
      library.problem = error.what();
    }
    for (const NodeType* type : library.types) providers_[type->name].insert(path);
    return library;
  }

  void load_all() {
    for (const auto& [path, library] : libraries_) load(path);
  }

  KnownType resolve(std::string_view name, const Place& place) {
    const auto found = providers_.find(name);
    if (found == providers_.end()) reject(place, unknown(name));
    if (found->second.size() > 1) throw Error(taken_twice(name, found->second));

    const fs::path& path = *found->second.begin();
    const Library& library = load(path);
    if (!library.problem.empty()) throw Error(library.problem);
    if (const NodeType* type = library.find(name)) return {type, path};
    throw Error(fmt::format("{} lists '{}', which the plugin lacks; rebuild it",
                            manifest_of(path).string(), name));
  }

  std::string unknown(std::string_view name) const {
    std::string message = fmt::format("unknown node type '{}'{}", name,
                                      suggest(name, std::views::keys(providers_), std::identity()));
    for (const auto& [path, library] : libraries_) {
      if (!library.problem.empty()) message += "\n  " + library.problem;
    }
    return message;
  }

  static std::string taken_twice(std::string_view name, const std::set<fs::path>& paths) {
    std::vector<std::string> owners;
    for (const fs::path& path : paths)
      owners.push_back(path.empty() ? "the engine" : path.string());
    return fmt::format("the node name '{}' is taken twice: by {}", name, join(owners, " and by "));
  }

  std::mutex mutex_;
  std::map<fs::path, Library> libraries_;
  std::map<std::string, std::set<fs::path>, std::less<>> providers_;
  std::map<const NodeType*, std::shared_ptr<const Node>> declarations_;
};

}  // namespace

KnownType find_node_type(std::string_view name, const Place& place) {
  return Registry::instance().find(name, place);
}

Catalogue list_node_types() { return Registry::instance().list(); }

std::unique_ptr<Node> create_node(const NodeDescription& description) {
  if (description.make) return description.make();
  return std::unique_ptr<Node>(find_node_type(description.type, description.place).type->create());
}

std::shared_ptr<const Node> declaration_of(const NodeDescription& description) {
  if (description.make) return description.make();
  return Registry::instance().declaration(description);
}

}  // namespace radial
