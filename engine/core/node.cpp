// Default behaviour of nodes, and how their members declare themselves.
#include "radial/node.hpp"

#include <fmt/core.h>

#include <bit>

#include "radial/learner.hpp"
#include "radial/source.hpp"

namespace radial {

InputPort::InputPort(Node* node, std::string_view port_name, std::string_view port_help,
                     Kinds port_kinds, Need port_need)
    : Port(port_name, port_help, port_kinds), need(port_need) {
  node->inputs_.push_back(this);
}

OutputPort::OutputPort(Node* node, std::string_view port_name, std::string_view port_help,
                       Kinds port_kinds)
    : Port(port_name, port_help, port_kinds) {
  node->outputs_.push_back(this);
}

void OutputPort::set_format(Format format) {
  if (std::has_single_bit(kinds)) format.kind = Kind(std::countr_zero(kinds));
  if (format_ == format) return;
  format_ = std::move(format);
  format_changed_ = true;
}

Parameter::Parameter(Node* node, std::string_view param_name, std::string_view param_help,
                     const Traits& param_traits)
    : name(param_name), help(param_help), traits(param_traits) {
  node->parameters_.push_back(this);
}

Node::~Node() = default;

void Node::negotiate() {
  for (OutputPort* out : outputs_) {
    const bool follows = !inputs_.empty() && (out->kinds & bit(inputs_[0]->format().kind)) != 0;
    out->set_format(follows ? inputs_[0]->format()
                            : Format{.kind = Kind(std::countr_zero(out->kinds))});
  }
}

void Node::note(std::string_view text) const {
  if (messages_) messages_(Severity::note, fmt::format("{}: {}", name_, text));
}

void Node::warn(std::string_view text) const {
  if (messages_) messages_(Severity::warning, fmt::format("{}: {}", name_, text));
}

std::vector<Item> Source::items() { return {Item{.name = name()}}; }

void Learner::require_fitted() const {
  if (fitted_ || fitting_) return;
  throw UsageError(
      "has learned nothing yet; fit it with `radial train -o MODEL.yaml ...`, then run "
      "`model location=MODEL.yaml` in its place");
}

}  // namespace radial
