#include "engine/jobs/parts.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"
#include "engine/render/text_table.hpp"

namespace radial {
namespace {

enum class Tally : uint8_t { first, sum, largest, smallest, mean_over_cycles };

// The names that reports share. docs/plugins.md lists them for the authors of nodes.
constexpr std::array<std::pair<Tally, std::string_view>, 5> kTallies{{
    {Tally::smallest, "slowest_*"},
    {Tally::largest, "*_high_water,*_bytes"},
    {Tally::mean_over_cycles, "*utilisation,*_per_second"},
    {Tally::sum,
     "rows,frames,tiles,windows*,*_cycles,missing*,dropped*,gaps,saturated,overruns,mixed_labels,"
     "too_short"},
    {Tally::first, "format,*channels,rate,width,height,depth,features,units,lanes"},
}};

std::optional<Tally> tally_of(const std::string& figure) {
  for (const auto& [tally, patterns] : kTallies) {
    for (const std::string& pattern : split_list(patterns)) {
      if (::fnmatch(pattern.c_str(), figure.c_str(), 0) == 0) return tally;
    }
  }
  return std::nullopt;
}

double cycles_of(const NodeReport& node) {
  return node.hardware ? double(node.hardware->cycles) : 0;
}

// `sum` is the figure of the parts so far; `weight` is the new part's share of all their cycles.
void add_figure(Cell& sum, const Cell& part, Tally tally, double weight) {
  if (!cell_number(sum) || !cell_number(part)) return;
  const double before = *cell_number(sum);
  const double more = *cell_number(part);
  if (tally == Tally::sum)
    sum = std::holds_alternative<int64_t>(sum) ? Cell(int64_t(before + more)) : before + more;
  if (tally == Tally::mean_over_cycles) sum = before + weight * (more - before);
  if ((tally == Tally::largest && more > before) || (tally == Tally::smallest && more < before))
    sum = part;
}

void add_hardware(HardwareCost& sum, const HardwareCost& part) {
  sum.cycles += part.cycles;
  for (const auto member :
       {&HardwareCost::latency_cycles, &HardwareCost::gates, &HardwareCost::memory_bytes})
    sum.*member = std::max(sum.*member, part.*member);
}

// What a node says before any item, and still says, is about the node and not about its input.
bool is_unchanged(const Figure& figure, const NodeReport& idle) {
  const auto found = std::ranges::find(idle.figures, figure.name, &Figure::name);
  return found != idle.figures.end() && found->value == figure.value;
}

void add_part(NodeReport& sum, const NodeReport& part, const NodeReport& idle) {
  const double weight = cycles_of(part) / std::max(cycles_of(sum) + cycles_of(part), 1.0);
  for (const Figure& figure : part.figures) {
    const auto known = std::ranges::find(sum.figures, figure.name, &Figure::name);
    const std::optional<Tally> tally = tally_of(figure.name);
    if (known == sum.figures.end()) {
      if (tally) sum.figures.push_back(figure);
    } else if (!is_unchanged(figure, idle) || !is_unchanged(*known, idle)) {
      if (tally) add_figure(known->value, figure.value, *tally, weight);
      if (!tally) sum.figures.erase(known);
    }
  }
  std::erase_if(sum.tables, [&](const Table& table) {
    return std::ranges::count(idle.tables, table.rows, &Table::rows) == 0 ||
           std::ranges::count(part.tables, table.rows, &Table::rows) == 0;
  });
  sum.summary.clear();
  sum.seconds += part.seconds;
  if (sum.hardware && part.hardware) add_hardware(*sum.hardware, *part.hardware);
  if (!sum.hardware) sum.hardware = part.hardware;
}

}  // namespace

RunReport sum_of_parts(std::span<const RunReport> parts, const RunReport& idle) {
  if (parts.empty()) return {};
  RunReport sum = parts[0];
  for (const RunReport& part : parts.subspan(1)) {
    for (NodeReport& node : sum.nodes) add_part(node, part.node(node.name), idle.node(node.name));
    sum.items += part.items;
    sum.rows += part.rows;
    sum.seconds += part.seconds;
    sum.failures.insert(sum.failures.end(), part.failures.begin(), part.failures.end());
  }
  return sum;
}

}  // namespace radial
