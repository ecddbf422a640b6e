// Building a description from C++.
#include "radial/description.hpp"

#include <fmt/core.h>

#include <optional>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"

namespace radial {

std::string Description::add(std::string_view type, Settings settings) {
  NodeDescription node{.name = free_name(*this, type), .type = std::string(type)};
  for (const auto& [key, value] : settings) {
    if (key == "name") {
      node.name = value;
    } else {
      node.settings.push_back({std::string(key), std::string(value)});
    }
  }
  append_node(*this, std::move(node));
  return nodes.back().name;
}

void Description::link(std::string_view chain, const Place& place) {
  if (chain.find('!') == std::string_view::npos) {
    reject(place, fmt::format("expected names joined by '!', found '{}'", chain));
  }
  constexpr size_t kMaxLinks = 10 * kMaxNodes;
  std::optional<Endpoint> from;
  for (size_t start = 0; start <= chain.size();) {
    const size_t end = std::min(chain.find('!', start), chain.size());
    const Endpoint to = parse_endpoint(trim(chain.substr(start, end - start)));
    if (to.node.empty())
      reject(place, fmt::format("expected a name on each side of '!' in '{}'", chain));
    node_index(*this, to.node, place);
    if (from) links.push_back({*from, to, place});
    if (links.size() > kMaxLinks)
      reject(place, fmt::format("more than the limit of {} links", kMaxLinks));
    from = from ? Endpoint{to.node, {}} : to;  // past the first, a port names an input
    start = end + 1;
  }
}

void Description::set(std::string_view assignment) {
  set_parameter(*this, parse_override(assignment));
}

}  // namespace radial
