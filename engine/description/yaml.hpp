// YAML as a plain tree of texts, with places. Numbers are read later, by what expects them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "radial/description.hpp"

namespace radial {

/// Each accessor rejects a value of another shape, calling it `what`.
class Yaml {
 public:
  static constexpr size_t kMaxDepth = 32;
  static constexpr size_t kMaxValues = 1'000'000;  ///< Counted with aliases written out.
  static constexpr size_t kMaxAliasedBytes = size_t{16} << 20;

  struct Entry;

  /// Refuses repeated keys and a second document, and applies `<<` merge keys.
  static Yaml parse(std::string_view text, const std::string& file_name);
  /// Whether the text is a map with that key. What follows the key is not read, and may be
  /// anything.
  static bool has_key(std::string_view text, std::string_view key);

  const Place& place() const;
  bool is_null() const;
  bool is_list() const;
  bool is_map() const;

  const std::string& text(std::string_view what) const;
  /// Null counts as an empty list, and as an empty map.
  const std::vector<Yaml>& list(std::string_view what) const;
  const std::vector<Entry>& map(std::string_view what) const;

  /// Rejects a map with any other key.
  void allow_keys(std::string_view what, const std::vector<std::string_view>& keys) const;
  /// Null if this is no map or lacks the key.
  const Yaml* find(std::string_view key) const;
  /// Rejects a map without the key.
  const Yaml& at(std::string_view key) const;

 private:
  struct Value;
  class Builder;
  explicit Yaml(std::shared_ptr<const Value> value) : value_(std::move(value)) {}
  [[noreturn]] void reject_shape(std::string_view what, std::string_view expected) const;

  std::shared_ptr<const Value> value_;  // shared between an anchor and its aliases
};

struct Yaml::Entry {
  std::string key;
  Place place;
  Yaml value;
};

}  // namespace radial
