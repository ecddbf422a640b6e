#include "engine/graph/compare.hpp"

#include <fmt/core.h>

#include "engine/core/messages.hpp"
#include "engine/core/rows.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/difference.hpp"
#include "engine/graph/settings.hpp"
#include "engine/graph/topology.hpp"
#include "engine/plugins/registry.hpp"
#include "radial/step.hpp"

namespace radial {
namespace {

constexpr std::string_view kTwinSuffix = "@hardware";

class Comparison : public Node {
 public:
  explicit Comparison(std::string subject) : subject_(std::move(subject)) {}

  void process(Step& step) override {
    if (const auto difference = first_difference(step.find(software_), step.find(hardware_))) {
      throw Error(fmt::format("the backends differ in {}, packet {}, at {}", step.item().name,
                              step.number(), *difference));
    }
    rows_ += count_rows(step.find(software_));
  }

  void report(Report& report) const override {
    report.add("compared", rows_, "rows or frames");
    report.summary.push_back(
        fmt::format("{}: software and hardware agree on all {} rows or frames", subject_, rows_));
  }

 private:
  Input<Packet> software_{this, "software", "The node's output", Need::optional};
  Input<Packet> hardware_{this, "hardware", "Its twin's output", Need::optional};
  std::string subject_;
  size_t rows_ = 0;
};

void add_twin(Description& description, size_t index, const Node& declared) {
  NodeDescription twin = description.nodes[index];
  const std::string name = twin.name;
  description.nodes[index].settings.push_back(backend_setting(Backend::software));
  twin.settings.push_back(backend_setting(Backend::hardware));
  twin.name += kTwinSuffix;
  // Ahead of the original's consumers, so that their wishes are known when it is prepared.
  description.nodes.insert(description.nodes.begin() + ptrdiff_t(index) + 1, twin);

  for (Link link : std::vector(description.links)) {
    if (link.to.node != name) continue;
    link.to.node = twin.name;
    description.links.push_back(std::move(link));
  }
  for (const OutputPort* output : declared.outputs()) {
    const std::string port(output->name);
    const std::string subject =
        declared.outputs().size() == 1 ? name : fmt::format("{}.{}", name, port);
    const std::string comparison = subject + "@compare";
    description.nodes.push_back({.name = comparison, .type = "compare", .make = [subject] {
                                   return std::make_unique<Comparison>(subject);
                                 }});
    description.links.push_back({{name, port}, {comparison, "software"}});
    description.links.push_back({{twin.name, port}, {comparison, "hardware"}});
  }
}

}  // namespace

std::string_view original_of(std::string_view name) {
  return name.ends_with(kTwinSuffix) ? name.substr(0, name.size() - kTwinSuffix.size()) : "";
}

MessageHandler without_echoes(MessageHandler handler) {
  if (!handler) return {};
  return [once = once_each(std::move(handler))](Severity severity, std::string_view text) {
    const std::string_view speaker = text.substr(0, text.find(':'));
    const std::string_view original = original_of(speaker);
    once(severity,
         fmt::format("{}{}", original.empty() ? speaker : original, text.substr(speaker.size())));
  };
}

void add_hardware_twins(Description& description) {
  const size_t written = description.nodes.size();
  for (const NodeDescription& node : std::vector(description.nodes)) {
    const auto declared = declaration_of(node);
    if (backend_of(*declared)) add_twin(description, node_index(description, node.name), *declared);
  }
  if (description.nodes.size() == written)
    throw UsageError("nothing to compare: no node here has both backends");
  sort_nodes(description);
}

}  // namespace radial
