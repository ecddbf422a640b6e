#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/description/yaml.hpp"
#include "radial/description.hpp"

namespace radial {

/// The `vars` of a YAML file, and the substitution of `${name}` in its values.
class Variables {
 public:
  /// `declared` is the `vars` map, or null. Relative paths in the file start at `folder`.
  Variables(const Yaml* declared, std::filesystem::path folder);

  /// Gives a declared variable a value from the command line, taken as it is. A path that begins
  /// with this variable then starts at the working folder, as the user who typed it expects.
  void assign(const Setting& setting);

  /// Adds a variable, or replaces one. Its value is taken as it is; a path that begins with it
  /// starts at the file's folder if the setting has a folder, and otherwise at the working folder.
  void define(const Setting& setting);

  /// The setting under `key` in `map`, if there is one.
  std::optional<Setting> find(const Yaml& map, std::string_view key) const;

  /// The setting that an entry of a node stands for. A list becomes `a,b,c`.
  Setting setting(const Yaml::Entry& entry) const;

 private:
  struct Variable {
    std::string name;
    std::optional<std::string> value;
    bool assigned = false;
  };
  struct Expansion {
    std::string text;
    bool starts_assigned = false;
    size_t substitutions = 0;
  };

  size_t index_of(std::string_view name, const Place& place) const;
  void expand(std::string_view text, const Place& place, Expansion& result) const;

  std::vector<Variable> variables_;
  std::filesystem::path folder_;
};

}  // namespace radial
