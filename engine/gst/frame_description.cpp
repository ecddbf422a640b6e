#include "engine/gst/frame_description.hpp"

#include <algorithm>
#include <radial/error.hpp>
#include <radial/inspect.hpp>
#include <vector>

namespace radial::gst {
namespace {

Description read_any(const std::string& text) {
  if (text.empty())
    throw UsageError("pipeline: expected a launch line, a YAML file or a model, found nothing");
  if (!names_yaml_file(text)) return Description::parse(text);
  if (!is_model_file(text)) return Description::load(text);
  Description description;
  description.add("model", {{"location", text}});
  return description;
}

bool is_source(const NodeDescription& node) { return node.type.ends_with("src"); }
bool is_sink(const NodeDescription& node) { return node.type.ends_with("sink"); }

// A description that has its own source was written for files: the stream takes the place of both
// of its ends.
void give_inlet(Description& description) {
  const auto source = std::ranges::find_if(description.nodes, is_source);
  if (source == description.nodes.end()) {
    const auto first = std::ranges::find_if(description.nodes, [&](const NodeDescription& node) {
      return std::ranges::none_of(description.links,
                                  [&](const Link& link) { return link.to.node == node.name; });
    });
    if (first == description.nodes.end()) return;  // a loop, which the engine will name
    const std::string name = first->name;
    description.link(description.add("appsrc") + " ! " + name);
  } else if (source->type != "appsrc") {
    *source = {.name = source->name, .type = "appsrc"};
    for (NodeDescription& node : description.nodes) {
      if (is_sink(node)) node = {.name = node.name, .type = "appsink"};
    }
  }
}

// Taps each open end, and whatever feeds a sink.
void give_outlets(Description& description) {
  if (std::ranges::count(description.nodes, "appsink", &NodeDescription::type) > 0) return;
  std::vector<Endpoint> taps;
  for (const NodeDescription& node : description.nodes) {
    bool open = !is_sink(node);
    for (const Link& link : description.links) {
      if (link.from.node == node.name) open = false;
      if (link.to.node == node.name && is_sink(node)) taps.push_back(link.from);
    }
    if (open) taps.push_back({node.name, {}});
  }
  for (const Endpoint& tap : taps)
    description.links.push_back({tap, {description.add("appsink"), {}}});
}

}  // namespace

Description describe_filter(const std::string& text) {
  Description description = read_any(text);
  give_inlet(description);
  give_outlets(description);
  return description;
}

}  // namespace radial::gst
