// Help for node types, from their declarations.
#include <fmt/core.h>

#include <array>

#include "engine/core/names.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/render/text_table.hpp"
#include "radial/inspect.hpp"
#include "radial/learner.hpp"

namespace radial {
namespace {

std::string plugin_name(const KnownType& known) {
  return known.library.empty() ? "engine" : known.library.stem().string();
}

TextRows port_rows(const Node& node) {
  constexpr std::array kInputs{"input", "optional input", "input, for training"};
  TextRows rows{{"Port", "Direction", "Carries", "Meaning"}};
  for (const InputPort* in : node.inputs()) {
    rows.push_back({std::string(in->name), kInputs.at(size_t(in->need)), describe(in->kinds),
                    std::string(in->help)});
  }
  for (const OutputPort* out : node.outputs()) {
    rows.push_back(
        {std::string(out->name), "output", describe(out->kinds), std::string(out->help)});
  }
  return rows;
}

struct ParameterHelp {
  std::string name;
  std::string fallback;
  std::string values;
  std::string meaning;
};

std::vector<ParameterHelp> parameter_help(const Node& node) {
  constexpr std::array kRoles{"", "; adjustable in a model", "; for training",
                              "; not stored in a model"};
  const bool storable = !node.inputs().empty() && !node.outputs().empty();
  std::vector<ParameterHelp> all;
  for (const Parameter* parameter : node.parameters()) {
    const Traits& traits = parameter->traits;
    all.push_back(
        {std::string(parameter->name),
         traits.required ? "(required)" : parameter->text().value_or(""),
         fmt::format("{}{}{}{}", parameter->expected(), traits.unit.empty() ? "" : ", in ",
                     traits.unit, storable ? kRoles.at(size_t(traits.role)) : ""),
         std::string(parameter->help)});
  }
  if (const auto* learner = dynamic_cast<const Learner*>(&node);
      learner && !learner->shipped_model().empty()) {
    all.push_back(
        {"model", "", "a path", "A trained model of this one node, in place of the shipped one"});
  }
  return all;
}

}  // namespace

std::string describe_node_types() {
  const Catalogue catalogue = list_node_types();
  TextRows rows;
  for (const KnownType& known : catalogue.types)
    rows.push_back({known.type->name, plugin_name(known), known.type->help});
  std::string text = aligned(rows, 0);
  for (const std::string& problem : catalogue.problems) text += fmt::format("\n{}\n", problem);
  return text;
}

std::string describe_node_type(std::string_view type) {
  const KnownType known = find_node_type(type);
  const std::unique_ptr<Node> node(known.type->create());
  std::string text = fmt::format("{}: {}\n\n{}", type, known.type->help, aligned(port_rows(*node)));
  for (const ParameterHelp& help : parameter_help(*node)) {
    text += fmt::format("\n  {}={}\n      {}\n      ({})\n", help.name, help.fallback, help.meaning,
                        help.values);
  }
  return known.library.empty() ? text : fmt::format("{}\nFrom {}\n", text, known.library.string());
}

std::string node_reference() {
  std::string text =
      "# Node reference\n\nWritten by `radial inspect --reference` from the nodes' own "
      "declarations. A "
      "parameter with no\nremark about models is fixed once its node is part of one.\n";
  for (const KnownType& known : list_node_types().types) {
    const std::unique_ptr<Node> node(known.type->create());
    text += fmt::format("\n## {}\n\n{}. Plugin: `{}`.\n\n{}", known.type->name, known.type->help,
                        plugin_name(known), markdown_table(port_rows(*node)));
    TextRows rows{{"Parameter", "Default", "Values", "Meaning"}};
    for (const ParameterHelp& help : parameter_help(*node)) {
      rows.push_back({fmt::format("`{}`", help.name), help.fallback, help.values, help.meaning});
    }
    if (rows.size() > 1) text += '\n' + markdown_table(rows);
  }
  return text;
}

}  // namespace radial
