#include "plugins/common/item_labels.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <radial/files.hpp>
#include <ranges>

#include <optional>

namespace radial {
namespace {

constexpr std::string_view kCapture = "{}";

// The earliest, shortest text that can stand for the pattern's "{}".
std::optional<std::string> capture(const std::string& pattern, const std::string& name) {
  const size_t place = pattern.find(kCapture);
  const std::string before = pattern.substr(0, place);
  const std::string after = pattern.substr(place + kCapture.size());
  for (size_t start = 0; start < name.size(); ++start) {
    if (fnmatch(before.c_str(), name.substr(0, start).c_str(), 0) != 0) continue;
    for (size_t end = start + 1; end <= name.size(); ++end) {
      if (fnmatch(after.c_str(), name.c_str() + end, 0) == 0)
        return name.substr(start, end - start);
    }
  }
  return std::nullopt;
}

Symbol part_of_path(const Param<std::string>& rule, const std::filesystem::path& file) {
  if (!rule.given() || *rule == "none") return {};
  if (*rule == "name") return Symbol(name_to_first_dot(file));
  if (*rule == "folder") {
    return Symbol(absolute(file).lexically_normal().parent_path().filename().string());
  }
  for (const auto& name : {file.stem(), file.filename()}) {
    if (const auto text = capture(*rule, name.string())) return Symbol(*text);
  }
  throw Error(fmt::format("{}: the name does not match {}={}", file.string(), rule.name, *rule));
}

}  // namespace

ItemLabels::ItemLabels(Node* node)
    : label_from_(node, "label-from", std::nullopt,
                  "Labels a whole file by its `folder`, its `name` up to the first dot, or the {} "
                  "in a pattern for its name, such as {}_*; `none` gives no label"),
      group_from_(node, "group-from", std::nullopt,
                  "Like label-from, for the group that validation keeps together") {}

void ItemLabels::check() const {
  for (const Param<std::string>* param : {&label_from_, &group_from_}) {
    if (!param->given()) continue;
    const std::string& rule = **param;
    if (rule == "folder" || rule == "name" || rule == "none") continue;
    if (rule.find(kCapture) != rule.npos && rule.find(kCapture) == rule.rfind(kCapture)) continue;
    throw UsageError(fmt::format("{} takes folder, name, none or a pattern with one {}, not '{}'",
                                 param->name, kCapture, rule));
  }
}

std::vector<Item> ItemLabels::find(const Path& location, std::string_view extensions) const {
  std::vector<std::string_view> listed;
  for (const auto word : std::views::split(extensions, ' '))
    listed.emplace_back(word.begin(), word.end());
  std::vector<Item> items = find_items(location, listed);
  for (Item& item : items) {
    item.label = part_of_path(label_from_, item.path);
    item.group = part_of_path(group_from_, item.path);
  }
  return items;
}

std::string name_to_first_dot(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  return name.substr(0, name.find('.'));
}

}  // namespace radial
