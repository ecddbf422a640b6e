#include "engine/render/graph_text.hpp"

#include <fmt/core.h>

#include <iomanip>
#include <sstream>

#include "engine/core/text.hpp"
#include "engine/description/naming.hpp"
#include "engine/render/text_table.hpp"

namespace radial {

std::string settings_text(const NodeDescription& node) {
  std::vector<std::string> texts;
  for (const Setting& setting : node.settings) texts.push_back(setting.key + '=' + setting.value);
  return join(texts, " ");
}

std::string graph_text(const Description& description) {
  TextRows nodes;
  for (const NodeDescription& node : description.nodes)
    nodes.push_back({node.name, node.type, settings_text(node)});
  TextRows links;
  for (const NodeDescription& node : description.nodes) {
    for (const Link& link : description.links) {
      if (link.to.node == node.name)
        links.push_back({endpoint_text(link.from), "!", endpoint_text(link.to)});
    }
  }
  return fmt::format("nodes\n{}links\n{}", aligned(nodes), aligned(links));
}

std::string dot_statements(const Description& description, const std::string& prefix) {
  std::ostringstream dot;
  for (const NodeDescription& node : description.nodes) {
    std::string label = fmt::format("{} ({})", node.name, node.type);
    for (const Setting& setting : node.settings) {
      if (!setting.stored) label += fmt::format("\n{}={}", setting.key, setting.value);
    }
    dot << "  " << std::quoted(prefix + node.name) << " [label=" << std::quoted(label) << "];\n";
  }
  for (const Link& link : description.links) {
    dot << "  " << std::quoted(prefix + link.from.node) << " -> "
        << std::quoted(prefix + link.to.node);
    if (!link.to.port.empty()) dot << " [label=" << std::quoted(link.to.port) << "]";
    dot << ";\n";
  }
  return dot.str();
}

std::string dot_graph(std::string_view statements) {
  return fmt::format(
      "digraph radial {{\n  rankdir=LR;\n  node [shape=box, style=rounded, "
      "fontname=Helvetica];\n{}}}\n",
      statements);
}

}  // namespace radial
