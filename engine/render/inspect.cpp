// Pipelines, models and data files, described without running them.
#include "radial/inspect.hpp"

#include <fmt/core.h>

#include <sstream>

#include "engine/core/replaceable.hpp"
#include "engine/core/text.hpp"
#include "engine/graph/expand.hpp"
#include "engine/model/model_file.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/render/graph_text.hpp"
#include "engine/render/text_table.hpp"
#include "engine/run/session.hpp"

namespace radial {
namespace {

// Checked as for a run, except that learners may still be empty.
Resolved checked(const Description& description) {
  Resolved resolved = resolve(description, Purpose::run, {});
  const Graph graph(resolved, {}, untrained(resolved));
  return resolved;
}

// Stands in for the source of a model that is only looked at.
class AbsentSource : public Source {
  Output<Packet> out_{this, "out", "Nothing"};
  bool read(Step& /*step*/) override { return false; }
};

std::string source_type_for(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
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
                        settings_text(node), report_text(vertex.report(false)));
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
