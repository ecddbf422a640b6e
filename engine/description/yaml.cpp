#include "engine/description/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <istream>
#include <map>
#include <optional>
#include <unordered_set>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/metered_text.hpp"
#include "engine/description/yaml_advice.hpp"

namespace radial {

struct Yaml::Value {
  enum class Shape : uint8_t { null, text, list, map };

  Shape shape = Shape::null;
  Place place;
  std::string text;
  std::vector<Yaml> list;
  std::vector<Entry> map;
  size_t weight = 1;  // values in it, with aliases written out
  size_t bytes = 0;   // of their texts
  size_t depth = 1;
};

// Built from the parser's events: YAML::Node keeps repeated keys, ignores merge keys and lets an
// anchor contain itself.
class Yaml::Builder : public YAML::EventHandler {
  using Shape = Value::Shape;

 public:
  struct KeyFound {};

  /// Throws KeyFound on meeting `sought` as a key of the root.
  Builder(MeteredText& input, std::string file_name, std::string_view sought = {})
      : input_(input), file_name_(std::move(file_name)), sought_(sought) {}

  Place place_of(const YAML::Mark& mark) const {
    return {file_name_, mark.line + 1, mark.column + 1};
  }
  Yaml root() const {
    return root_.value_or(Yaml(std::make_shared<Value>(Value{.place = {file_name_}})));
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!open_.empty()) complete({.place = place_of(mark)}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    if (!sought_.empty() && text == sought_ && expects_root_key()) throw KeyFound{};
    complete({.shape = Shape::text, .place = place_of(mark), .text = text, .bytes = text.size()},
             anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) reject(place_of(mark), "an anchor cannot contain itself");
    aliased_bytes_ += found->second.value_->bytes;
    if (aliased_bytes_ > kMaxAliasedBytes) {
      reject(place_of(mark), fmt::format("aliases repeat more than the limit of {} MiB of text",
                                         kMaxAliasedBytes >> 20));
    }
    attach(found->second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(Shape::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(Shape::map, mark, anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct Open {
    Value value;  // a map gathers its keys and values in `list`, in turn
    YAML::anchor_t anchor;
  };

  bool expects_root_key() const {
    return open_.size() == 1 && open_[0].value.shape == Shape::map &&
           open_[0].value.list.size() % 2 == 0;
  }

  static void check_depth(size_t depth, const Place& place) {
    if (depth > kMaxDepth)
      reject(place, fmt::format("nested deeper than the limit of {}", kMaxDepth));
  }

  void begin(Shape shape, const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.push_back({{.shape = shape, .place = place_of(mark)}, anchor});
    check_depth(open_.size(), place_of(mark));
  }

  void end() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.value.shape == Shape::map)
      closed.value.map = pair_up(std::exchange(closed.value.list, {}));
    complete(std::move(closed.value), closed.anchor);
  }

  void complete(Value value, YAML::anchor_t anchor) {
    const Yaml yaml(std::make_shared<Value>(std::move(value)));
    if (anchor != YAML::NullAnchor) anchors_.insert_or_assign(anchor, yaml);
    attach(yaml);
  }

  void attach(const Yaml& yaml) {
    input_.note_progress();
    if (open_.empty()) {
      if (root_) reject(yaml.place(), "expected one YAML document, found a second");
      root_ = yaml;
      return;
    }
    Value& parent = open_.back().value;
    parent.list.push_back(yaml);
    parent.weight += yaml.value_->weight;
    parent.bytes += yaml.value_->bytes;
    parent.depth = std::max(parent.depth, yaml.value_->depth + 1);
    check_depth(parent.depth, parent.place);
    if (parent.weight > kMaxValues) {
      reject(parent.place,
             fmt::format("more than the limit of {} values, with aliases written out", kMaxValues));
    }
  }

  static std::vector<Entry> pair_up(const std::vector<Yaml>& keys_and_values) {
    std::vector<Entry> entries;
    std::vector<Yaml> merged;
    std::unordered_set<std::string_view> keys;
    for (size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
      const Yaml& key = keys_and_values[i];
      const Yaml& value = keys_and_values[i + 1];
      const std::string& name = key.text("a key");
      if (!keys.insert(name).second) reject(key.place(), fmt::format("'{}' is given twice", name));
      if (name == "<<") {
        merged = value.is_list() ? value.value_->list : std::vector{value};
      } else {
        entries.push_back({name, key.place(), value});
      }
    }
    for (const Yaml& source : merged) {  // a map's own keys win, then those of earlier sources
      for (const Entry& entry : source.map("what << merges")) {
        if (keys.insert(entry.key).second) entries.push_back(entry);
      }
    }
    return entries;
  }

  MeteredText& input_;
  std::string file_name_;
  std::string_view sought_;
  size_t aliased_bytes_ = 0;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  std::optional<Yaml> root_;
};

Yaml Yaml::parse(std::string_view text, const std::string& file_name) {
  constexpr int kMostDocuments = 8;  // empty ones; the parser yields them for ever at a stray comma
  MeteredText input(text, file_name);
  Builder builder(input, file_name);
  std::istream stream(&input);
  try {
    YAML::Parser parser(stream);
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == kMostDocuments)
        reject({file_name}, "not valid YAML: text after the document's end");
    }
  } catch (const YAML::Exception& error) {
    reject(builder.place_of(error.mark),
           fmt::format("not valid YAML: {}{}", error.msg, advice_on(text, error.mark.pos)));
  }
  return builder.root();
}

bool Yaml::has_key(std::string_view text, std::string_view key) try {
  MeteredText input(text, {});
  Builder builder(input, {}, key);
  std::istream stream(&input);
  YAML::Parser(stream).HandleNextDocument(builder);
  return false;
} catch (const Builder::KeyFound&) {
  return true;
} catch (const std::runtime_error&) {  // it is no YAML
  return false;
}

const Place& Yaml::place() const { return value_->place; }
bool Yaml::is_null() const { return value_->shape == Value::Shape::null; }
bool Yaml::is_list() const { return value_->shape == Value::Shape::list; }
bool Yaml::is_map() const { return value_->shape == Value::Shape::map; }

void Yaml::reject_shape(std::string_view what, std::string_view expected) const {
  constexpr std::array kFound{"nothing", "a single value", "a list",
                              "a map (quote text that starts with '{')"};
  reject(place(), fmt::format("{}: expected {}, found {}{}", what, expected,
                              kFound.at(size_t(value_->shape)), advice_on_spaces(value_->text)));
}

const std::string& Yaml::text(std::string_view what) const {
  if (value_->shape != Value::Shape::text) reject_shape(what, "a single value");
  return value_->text;
}

const std::vector<Yaml>& Yaml::list(std::string_view what) const {
  if (!is_list() && !is_null()) reject_shape(what, "a list");
  return value_->list;
}

const std::vector<Yaml::Entry>& Yaml::map(std::string_view what) const {
  if (!is_map() && !is_null()) reject_shape(what, "a map of KEY: VALUE");
  return value_->map;
}

void Yaml::allow_keys(std::string_view what, const std::vector<std::string_view>& keys) const {
  for (const Entry& entry : map(what)) {
    if (std::ranges::count(keys, entry.key) > 0) continue;
    reject(entry.place,
           fmt::format("unknown key '{}' in {}{}", entry.key, what, suggest(entry.key, keys)));
  }
}

const Yaml* Yaml::find(std::string_view key) const {
  const auto found = std::ranges::find(value_->map, key, &Entry::key);
  return found == value_->map.end() ? nullptr : &found->value;
}

const Yaml& Yaml::at(std::string_view key) const {
  const Yaml* found = find(key);
  if (found == nullptr) reject(place(), fmt::format("expected the key '{}' here", key));
  return *found;
}

}  // namespace radial
