#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/description/naming.hpp"
#include "engine/render/job_text.hpp"
#include "engine/render/page/markup.hpp"

namespace radial::page {
namespace {

constexpr int kBoxWidth = 152;
constexpr int kBoxHeight = 84;
constexpr int kColumnPitch = kBoxWidth + 36;
constexpr int kLanePitch = kBoxHeight + 20;

struct Spot {
  int column = 0;
  int lane = 0;

  int left() const { return 1 + column * kColumnPitch; }
  int top() const { return 1 + lane * kLanePitch; }
  auto operator<=>(const Spot&) const = default;
};

using Spots = std::map<std::string_view, Spot>;

// A node stands right of all that feeds it, in its first feeder's lane or the next free one; a
// teacher stands a lane lower. A link that passes over columns keeps its lane there clear.
Spots lay_out(const RunReport& run) {
  Spots spots;
  for (const NodeReport& node : run.nodes) {
    int column = 0;
    for (const Link& link : run.links) {
      if (link.to.node == node.name && spots.contains(link.from.node))
        column = std::max(column, spots[link.from.node].column + 1);
    }
    spots[node.name].column = column;
  }
  std::set<Spot> taken;
  for (const NodeReport& node : run.nodes) {
    Spot& spot = spots[node.name];
    const auto fed = std::ranges::find_if(run.links, [&](const Link& link) {
      return link.to.node == node.name && spots.contains(link.from.node);
    });
    if (fed != run.links.end()) spot.lane = spots[fed->from.node].lane;
    const bool on_main_line = std::ranges::none_of(run.links, [&](const Link& link) {
      return link.from.node == node.name && !link.to.port.empty();
    });
    if (!on_main_line) ++spot.lane;
    while (!taken.insert(spot).second) ++spot.lane;
    for (const Link& link : run.links) {
      if (link.from.node != node.name || !spots.contains(link.to.node)) continue;
      for (int column = spot.column + 1; column < spots[link.to.node].column; ++column)
        taken.insert({column, spot.lane});
    }
  }
  return spots;
}

std::string arrow(const Link& link, const Spot& from, const Spot& to) {
  const int end = to.left();
  const int bend = end - (kColumnPitch - kBoxWidth);
  const int start_y = from.top() + kBoxHeight / 2;
  const int end_y = to.top() + kBoxHeight / 2 + (link.to.port.empty() ? 0 : kBoxHeight / 4);
  return fmt::format(
      R"(<g class="link"><title>{0}</title><path d="M{1} {2}H{3}C{4} {2} {4} {5} {6} {5}"/>)"
      R"(<path class="head" d="M{7} {5}l-7 -4v8z"/></g>)",
      escaped(endpoint_text(link.to)), from.left() + kBoxWidth, start_y, bend, (bend + end) / 2 - 3,
      end_y, end - 6, end);
}

std::string node_box(const NodeReport& node, const Spot& spot, double all_seconds) {
  constexpr size_t kMostLetters = 19;
  constexpr int kInnerWidth = kBoxWidth - 20;
  const bool clocked = node.backend == Backend::hardware;
  return fmt::format(
      R"svg(<g class="node {}" transform="translate({} {})"><rect width="{}" height="{}" rx="8"/>)svg"
      R"(<text class="name" x="10" y="19"{}>{}</text><text class="type" x="10" y="35">{} · {}</text>)"
      R"(<text x="10" y="53">{}</text><text x="10" y="68">{}</text>)"
      R"(<rect class="share" x="10" y="74" width="{:.1f}" height="3"/></g>)",
      clocked ? "hardware" : "", spot.left(), spot.top(), kBoxWidth, kBoxHeight,
      node.name.size() > kMostLetters
          ? fmt::format(R"( textLength="{}" lengthAdjust="spacingAndGlyphs")", kInnerWidth)
          : "",
      escaped(node.name), escaped(node.type), node.backend ? to_string(*node.backend) : "host",
      node.seconds > 0 ? duration(node.seconds) : "",
      clocked && node.hardware ? readable(double(node.hardware->cycles)) + " cycles" : "",
      all_seconds > 0 ? kInnerWidth * node.seconds / all_seconds : 0);
}

}  // namespace

std::string graph_figure(const RunReport& run) {
  const Spots spots = lay_out(run);
  std::string shapes;
  for (const Link& link : run.links) {
    if (spots.contains(link.from.node) && spots.contains(link.to.node))
      shapes += arrow(link, spots.at(link.from.node), spots.at(link.to.node));
  }
  double seconds = 0;
  for (const NodeReport& node : run.nodes) seconds += node.seconds;
  int width = 0;
  int height = 0;
  for (const NodeReport& node : run.nodes) {
    const Spot& spot = spots.at(node.name);
    shapes += node_box(node, spot, seconds);
    width = std::max(width, spot.left() + kBoxWidth + 1);
    height = std::max(height, spot.top() + kBoxHeight + 1);
  }
  return fmt::format(
      R"(<figure class="graph"><svg width="{0}" viewBox="0 0 {0} {1}" role="img" )"
      R"(aria-label="The pipeline">{2}</svg><figcaption>Time on this computer, summed over )"
      R"(workers; the bar is each node’s share.</figcaption></figure>)",
      width, height, shapes);
}

}  // namespace radial::page
