// Pipelines, models and data files, described without running them.
#include "engine/render/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "engine/core/replaceable.hpp"
#include "engine/core/text.hpp"
#include "engine/graph/expand.hpp"
#include "engine/model/model_file.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/render/text_table.hpp"
#include "engine/run/session.hpp"
#include "radial/inspect.hpp"

namespace radial {
namespace {

// Checked as for a run, except that learners may still be empty.
Resolved checked(const Description& description) {
  Resolved resolved = resolve(description, Purpose::run, {});
  const Graph graph(resolved, {}, untrained(resolved));
  return resolved;
}

std::vector<std::string> setting_texts(const NodeDescription& node, bool with_stored) {
  std::vector<std::string> texts;
  for (const Setting& setting : node.settings) {
    if (with_stored || !setting.stored)
      texts.push_back(fmt::format("{}={}", setting.key, setting.value));
  }
  return texts;
}

std::string endpoint_text(const Endpoint& end) {
  return end.port.empty() ? end.node : end.node + '.' + end.port;
}

// Stands in for the source of a model that is only looked at.
class AbsentSource : public Source {
  Output<Packet> out_{this, "out", "Nothing"};
  bool read(Step& /*step*/) override { return false; }
};

std::string source_type_for(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  std::string fallback;
  for (const KnownType& known : list_node_types().types) {
    std::istringstream claimed(known.type->opens);
    for (std::string each; claimed >> each;) {
      if (each == extension) return known.type->name;
      if (each == "*") fallback = known.type->name;
    }
  }
  if (fallback.empty())
    throw UsageError(fmt::format("no source reads files such as {}", file.string()));
  return fallback;
}

}  // namespace

std::string graph_text(const Description& description) {
  TextRows nodes;
  for (const NodeDescription& node : description.nodes)
    nodes.push_back({node.name, node.type, join(setting_texts(node, true), " ")});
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
    std::vector<std::string> lines = setting_texts(node, false);
    lines.insert(lines.begin(), fmt::format("{} ({})", node.name, node.type));
    dot << "  " << std::quoted(prefix + node.name) << " [label=" << std::quoted(join(lines, "\n"))
        << "];\n";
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

std::string describe_pipeline(const Description& description) {
  return graph_text(checked(description));
}

std::string draw_pipeline(const Description& description) {
  return dot_graph(dot_statements(checked(description)));
}

std::string describe_model(const std::filesystem::path& model) {
  Description description;
  description.add<AbsentSource>("source", {{"name", "source"}});
  description.add(ModelNode::kType, {{"name", "model"}});
  description.link("source ! model");
  ModelFile content = load_model(model);
  const std::string labels = join(content.labels);
  place_model(description, "model", std::move(content));
  const Graph graph(resolve(description, Purpose::run, {}), {});

  std::string text =
      fmt::format("{}: a model, format version {}\n", model.string(), ModelFile::kVersion);
  if (!labels.empty()) text += fmt::format("  labels: {}\n", labels);
  text += report_text(graph.vertices()[1].report(false));
  for (const Vertex& vertex : std::span(graph.vertices()).subspan(2)) {
    const NodeDescription& node = vertex.description;
    text += fmt::format("\n{}: {} {}\n{}", node.name.substr(node.name.find('/') + 1), node.type,
                        join(setting_texts(node, true), " "), report_text(vertex.report(false)));
  }
  return text;
}

std::string describe_data(const std::filesystem::path& file,
                          std::span<const std::string> settings) {
  std::vector<std::string> words{source_type_for(file), "location=" + file.string()};
  words.insert(words.end(), settings.begin(), settings.end());

  std::string remarks;
  const Options options{.threads = 1,
                        .messages = [&](Severity /*severity*/, std::string_view message) {
                          remarks += fmt::format("{}\n", message);
                        }};
  Session session(resolve(Description::parse(words), Purpose::run, options), options);
  session.runner(BadItem::is_fatal).run();
  return fmt::format("{}: read by {}\n{}{}", file.string(), words[0],
                     report_text(session.report().nodes[0]), remarks);
}

bool names_yaml_file(const std::string& word) {
  return has_yaml_extension(word) &&
         (word.find('=') == std::string::npos || std::filesystem::exists(word));
}

bool is_model_file(const std::filesystem::path& file) { return is_model_text(head_of(file)); }

}  // namespace radial
