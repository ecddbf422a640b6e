#include "radial/run_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/render/text_table.hpp"
#include "radial/error.hpp"

namespace radial {

double NodeReport::number(std::string_view figure) const {
  const auto found = std::ranges::find(figures, figure, &Figure::name);
  if (found != figures.end() && cell_number(found->value)) return *cell_number(found->value);
  throw Error(fmt::format("{} reports no number '{}'", name, figure));
}

const NodeReport& RunReport::node(std::string_view name) const {
  const auto found = std::ranges::find(nodes, name, &NodeReport::name);
  if (found == nodes.end()) throw Error(fmt::format("the report has no node '{}'", name));
  return *found;
}

std::optional<ChainReport> RunReport::chain() const {
  std::optional<ChainReport> chain;
  double longest_busy = 0;
  for (const NodeReport& stage : nodes) {
    if (!stage.hardware || stage.backend != Backend::hardware) continue;
    const HardwareCost& cost = *stage.hardware;
    if (!chain) chain.emplace();
    chain->gates += cost.gates;
    chain->memory_bytes += cost.memory_bytes;
    chain->latency_seconds += double(cost.latency_cycles) / cost.clock_hz;
    if (const double busy = double(cost.cycles) / cost.clock_hz; busy > longest_busy) {
      longest_busy = busy;
      chain->limiting_node = stage.name;
      chain->highest_rate = double(rows) / busy;
    }
  }
  return chain;
}

}  // namespace radial
