// A pipeline as it was written: launch lines, YAML and C++ all build this.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace radial {

class Node;
class Record;

/// Where something was written, for messages.
struct Place {
  std::string file;  ///< Empty for a launch line.
  int line = 0;
  int column = 0;  ///< From 1; 0 if it has no place.
};

struct Setting {
  std::string key;
  std::string value;
  Place place;
  std::filesystem::path folder;  ///< Where a relative path starts.
  bool stored = false;           ///< It came from a model file.
};

struct NodeDescription {
  std::string name;
  std::string type;
  std::vector<Setting> settings;  ///< Of two with one key, the later counts.
  Place place;
  std::shared_ptr<const Record> learned;
  std::function<std::unique_ptr<Node>()> make;  ///< Set for a node that no plugin provides.
};

struct Endpoint {
  std::string node;
  std::string port;  ///< Empty for the node's first.
};

struct Link {
  Endpoint from;
  Endpoint to;
  Place place;
};

/// Only syntax is checked here; a Pipeline checks names, values and links. Errors are UsageErrors.
struct Description {
  static constexpr size_t kMaxNodes = 1000;
  using Settings = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  std::vector<NodeDescription> nodes;
  std::vector<Link> links;
  std::filesystem::path file;  ///< The YAML file that it came from, if any.

  /// Reads a launch line, such as "imagesrc location='my photo.jpg' ! rbfnn ! appsink".
  static Description parse(std::string_view line);
  /// The same, from a shell's words: each is one token, and quotes in it are only text.
  static Description parse(std::span<const std::string> words);
  /// Reads a YAML description. Each of `overrides` is "VARIABLE=VALUE" or "NODE.PARAMETER=VALUE".
  static Description load(const std::filesystem::path& file,
                          std::span<const std::string> overrides = {});

  /// Adds a node and returns its name, which is "rce0", "rce1", ... unless "name" is set.
  std::string add(std::string_view type, Settings settings = {});

  /// Adds a node of the program's own, which needs no plugin.
  template <class T, class... Arguments>
  std::string add(std::string_view type, Settings settings = {}, Arguments... arguments) {
    std::string name = add(type, settings);
    nodes.back().make = [arguments...] { return std::make_unique<T>(arguments...); };
    return name;
  }

  /// Links nodes that were added, as "source ! edges ! sink" or "teacher ! edges.target".
  void link(std::string_view chain, const Place& place = {});

  /// Applies "NODE.PARAMETER=VALUE". A node inside a model is "model0/rce0".
  void set(std::string_view assignment);
};

}  // namespace radial
