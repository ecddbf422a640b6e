#include "engine/description/naming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"

namespace radial {

bool is_name(std::string_view text) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_";
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz_0123456789-";
  const std::string lower = lower_case(text);
  return lower.find_first_of(kLetters) == 0 &&
         lower.find_first_not_of(kAllowed) == std::string::npos;
}

void require_name(std::string_view text, const Place& place) {
  if (!is_name(text))
    reject(place, fmt::format("expected a name of letters, digits, _ and -, found '{}'", text));
}

std::string free_name(const Description& description, std::string_view type) {
  std::unordered_set<std::string_view> taken;
  for (const NodeDescription& node : description.nodes) taken.insert(node.name);
  for (int number = 0;; ++number) {
    std::string name = fmt::format("{}{}", type, number);
    if (!taken.contains(name)) return name;
  }
}

void append_node(Description& description, NodeDescription node) {
  if (description.nodes.size() == Description::kMaxNodes) {
    reject(node.place, fmt::format("more than the limit of {} nodes", Description::kMaxNodes));
  }
  if (!node.name.empty()) require_name(node.name, node.place);
  if (!node.name.empty() && has_node(description, node.name)) {
    reject(node.place, fmt::format("two nodes are named '{}'", node.name));
  }
  description.nodes.push_back(std::move(node));
}

bool has_node(const Description& description, std::string_view name) {
  return std::ranges::count(description.nodes, name, &NodeDescription::name) > 0;
}

size_t node_index(const Description& description, std::string_view name, const Place& place) {
  const auto found = std::ranges::find(description.nodes, name, &NodeDescription::name);
  if (found != description.nodes.end()) return size_t(found - description.nodes.begin());
  reject(place, fmt::format("no node is named '{}'{}", name,
                            suggest(name, description.nodes, &NodeDescription::name)));
}

void set_parameter(Description& description, Setting setting) {
  if (!names_parameter(setting.key)) reject(setting.place, "expected NODE.PARAMETER=VALUE");
  const size_t split = setting.key.find_first_of("./");
  const size_t node = node_index(description, setting.key.substr(0, split), setting.place);
  setting.key.erase(0, split + 1);
  description.nodes[node].settings.push_back(std::move(setting));
}

std::optional<Setting> split_assignment(std::string_view text, const Place& place) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) return std::nullopt;
  return Setting{std::string(text.substr(0, equals)), std::string(text.substr(equals + 1)), place};
}

Setting parse_override(std::string_view text) {
  const Place place{.file = fmt::format("--set {}", text)};
  const std::optional<Setting> setting = split_assignment(text, place);
  if (!setting) reject(place, "expected NAME=VALUE, such as NODE.PARAMETER=VALUE");
  return *setting;
}

Endpoint parse_endpoint(std::string_view text) {
  const size_t dot = text.find('.');
  if (dot == std::string_view::npos) return {std::string(text), {}};
  return {std::string(text.substr(0, dot)), std::string(text.substr(dot + 1))};
}

std::string endpoint_text(const Endpoint& end) {
  return end.port.empty() ? end.node : end.node + '.' + end.port;
}

}  // namespace radial
