#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/export/formats.hpp"
#include "engine/graph/blame.hpp"

namespace radial {
namespace {

const ExportsRtl* design_of(const Vertex& vertex) {
  return dynamic_cast<const ExportsRtl*>(vertex.node.get());
}

}  // namespace

void require_rtl(const Chain& chain) {
  for (const Vertex& vertex : chain.nodes()) {
    if (design_of(vertex) == nullptr && dynamic_cast<const ExportsC*>(vertex.node.get()) == nullptr)
      refuse_node(vertex, "it has neither RTL, nor C for a host");
  }
  if (std::ranges::none_of(chain.nodes(), design_of))
    refuse_node(chain.nodes().back(), "it has no RTL, nor has any other node of the model");
}

Exported rtl_files(const Chain& chain, const Trace& golden, const std::string& name) {
  Exported exported;
  std::vector<std::string> on_host;
  std::string sections;
  for (size_t i = 0; i < chain.nodes().size(); ++i) {
    const Vertex& vertex = chain.nodes()[i];
    const std::string node = name_in_model(vertex);
    if (design_of(vertex) == nullptr) {
      on_host.push_back(node);
      continue;
    }
    const RtlPart part = as_node(node, [&] {
      return design_of(vertex)->export_rtl({golden[i], golden[i + 1]});
    });
    exported.files.insert(exported.files.end(), part.files.begin(), part.files.end());
    for (const std::string& step : part.left_to_host) on_host.push_back(node + ": " + step);
    sections += fmt::format("\n## {}\n\n{}", node, part.readme);
  }
  if (on_host.empty()) on_host.emplace_back("nothing");
  exported.files.push_back(
      {"README.md", fmt::format("# {} as RTL\n\nWritten by `radial export`. Left to the host:\n\n"
                                "- {}\n\n`radial export --format c` gives those stages as C.\n{}",
                                name, join(on_host, "\n- "), sections)});
  exported.summary = fmt::format("left to the host: {}\n", join(on_host, "; "));
  return exported;
}

}  // namespace radial
