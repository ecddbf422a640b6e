#include "engine/graph/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"
#include "engine/graph/blame.hpp"
#include "engine/nodes/model_node.hpp"
#include "radial/learner.hpp"

namespace radial {
namespace {

[[noreturn]] void reject_unknown_key(const Node& node, std::string_view type,
                                     const Setting& setting) {
  if (setting.key == kBackendKey) {
    reject(setting.place, fmt::format("{}: {} runs only on the host, so it has no backend '{}'",
                                      node.name(), type, setting.value));
  }

  reject(setting.place, fmt::format("{}: unknown parameter '{}'{}", node.name(), setting.key,
                                    suggest(setting.key, node.parameters(), &Parameter::name)));
}

[[noreturn]] void reject_value(const Node& node, const Parameter& parameter,
                               const Setting& setting) {
  std::string hint = parameter.words().empty() ? "" : suggest(setting.value, parameter.words());
  if (!hint.ends_with('?')) hint.clear();  // expected() lists the words already
  reject(setting.place, fmt::format("{}: {}: expected {}, found '{}'{}", node.name(), setting.key,
                                    parameter.expected(), setting.value, hint));
}

}  // namespace

Parameter* find_parameter(const Node& node, std::string_view name) {
  const auto found = std::ranges::find(node.parameters(), name, &Parameter::name);
  return found == node.parameters().end() ? nullptr : *found;
}

const Parameter* missing_parameter(const Node& node) {
  for (const Parameter* parameter : node.parameters()) {
    if (parameter->traits.required && !parameter->given()) return parameter;
  }
  return nullptr;
}

Path path_of(const Setting& setting) {
  ModelNode reader;
  if (!reader.location.parse(setting.value, setting.folder))
    reject(setting.place, fmt::format("{}: expected a path, found nothing", setting.key));
  return *reader.location;
}

std::optional<Backend> backend_of(const Node& node) {
  const auto* choice = dynamic_cast<const BackendChoice*>(find_parameter(node, kBackendKey));
  return choice != nullptr ? std::optional(**choice) : std::nullopt;
}

Path trace_of(const Node& node) {
  const auto* trace = dynamic_cast<const Param<Path>*>(find_parameter(node, kTraceKey));
  if (trace == nullptr || backend_of(node) != Backend::hardware) return {};
  return trace->optional().value_or(Path());
}

Setting backend_setting(Backend backend) {
  return {std::string(kBackendKey), std::string(to_string(backend))};
}

void apply_setting(Node& node, std::string_view type, const Setting& setting, bool trained) {
  Parameter* parameter = find_parameter(node, setting.key);
  if (parameter == nullptr) {
    if (setting.key == kBackendKey && setting.value == to_string(Backend::software)) return;
    reject_unknown_key(node, type, setting);
  }
  const std::optional<std::string> before = parameter->text();
  if (!parameter->parse(setting.value, setting.folder)) reject_value(node, *parameter, setting);

  if (trained && !setting.stored && parameter->traits.role == Role::frozen &&
      parameter->text() != before) {
    if (before) parameter->parse(*before, {});
    reject(setting.place,
           fmt::format("{}: the model was trained with {}={}; train another for {}={}", node.name(),
                       setting.key, before.value_or("(none)"), setting.key, setting.value));
  }
}

void apply_settings(Node& node, const NodeDescription& description) {
  const bool trained =
      description.learned || std::ranges::any_of(description.settings, &Setting::stored);
  for (const Setting& setting : description.settings)
    apply_setting(node, description.type, setting, trained);
  if (const Parameter* parameter = missing_parameter(node)) {
    reject(description.place,
           fmt::format("{}: {}= is required: {}", node.name(), parameter->name, parameter->help));
  }
}

NodeDescription freeze(const Node& node, const NodeDescription& description) {
  NodeDescription frozen = description;
  frozen.settings.clear();
  for (const Parameter* parameter : node.parameters()) {
    const Role role = parameter->traits.role;
    // Defaults are stored too, so that a model outlives a change to them.
    const bool stored = role == Role::training ? parameter->given() : role != Role::runtime;
    if (const std::optional<std::string> text = parameter->text(); stored && text) {
      frozen.settings.push_back(
          {.key = std::string(parameter->name), .value = *text, .stored = true});
    }
  }
  if (const auto* learner = dynamic_cast<const Learner*>(&node)) {
    auto record = std::make_shared<Record>();
    as_node(node.name(), [&] { learner->save(*record); });
    frozen.learned = std::move(record);
  }
  return frozen;
}

}  // namespace radial
