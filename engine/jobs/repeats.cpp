#include "engine/jobs/repeats.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/text_table.hpp"

namespace radial {
namespace {

std::vector<Cell>& row_named(Table& matrix, const Cell& name) {
  const auto found =
      std::ranges::find_if(matrix.rows, [&](const auto& row) { return row[0] == name; });
  if (found != matrix.rows.end()) return *found;
  std::vector<Cell>& row = matrix.rows.emplace_back(matrix.columns.size(), int64_t{0});
  row[0] = name;
  return row;
}

// By name, since a fold may lack a class.
void add_matrix(Table& sum, const Table& more) {
  for (size_t from = 1; from < more.columns.size(); ++from) {
    const auto to =
        size_t(std::find(sum.columns.begin() + 1, sum.columns.end(), more.columns[from]) -
               sum.columns.begin());
    if (to == sum.columns.size()) {
      sum.columns.push_back(more.columns[from]);
      for (std::vector<Cell>& row : sum.rows) row.emplace_back(int64_t{0});
    }
    for (const std::vector<Cell>& row : more.rows) {
      Cell& count = row_named(sum, row[0])[to];
      count = int64_t(cell_number(count).value_or(0) + cell_number(row[from]).value_or(0));
    }
  }
}

// A whole number stays one if every repeat gave the same.
void average_figure(Figure& figure, std::span<const NodeReport* const> repeats) {
  double sum = 0;
  size_t count = 0;
  bool varies = false;
  for (const NodeReport* node : repeats) {
    const auto found = std::ranges::find(node->figures, figure.name, &Figure::name);
    if (found == node->figures.end() || !cell_number(found->value)) continue;
    sum += *cell_number(found->value);
    ++count;
    varies |= found->value != figure.value;
  }
  if (varies) figure.value = sum / double(count);
}

void average_node(NodeReport& mean, std::span<const NodeReport* const> repeats) {
  const auto average = [&](auto value_of) {
    double sum = 0;
    for (const NodeReport* node : repeats) sum += double(value_of(*node));
    return sum / double(repeats.size());
  };
  mean.seconds = average([](const NodeReport& node) { return node.seconds; });
  mean.summary.clear();
  for (Figure& figure : mean.figures) average_figure(figure, repeats);
  for (const auto member : {&HardwareCost::cycles, &HardwareCost::latency_cycles,
                            &HardwareCost::gates, &HardwareCost::memory_bytes}) {
    if (!mean.hardware) break;
    (*mean.hardware).*member = std::llround(average(
        [&](const NodeReport& node) { return node.hardware.value_or(HardwareCost{}).*member; }));
  }
  for (Table& table : mean.tables) {
    for (const NodeReport* node : repeats.subspan(1)) {
      const auto found = std::ranges::find(node->tables, table.name, &Table::name);
      if (table.matrix && found != node->tables.end()) add_matrix(table, *found);
    }
  }
}

}  // namespace

RunReport mean_of_repeats(std::span<const RunReport* const> repeats) {
  RunReport mean = *repeats[0];
  if (repeats.size() == 1) return mean;
  for (const RunReport* repeat : repeats.subspan(1)) {
    mean.rows += repeat->rows;
    mean.seconds += repeat->seconds;
  }
  mean.rows = std::llround(double(mean.rows) / double(repeats.size()));
  mean.seconds /= double(repeats.size());
  for (NodeReport& node : mean.nodes) {
    std::vector<const NodeReport*> alike;
    for (const RunReport* repeat : repeats) alike.push_back(&repeat->node(node.name));
    average_node(node, alike);
  }
  return mean;
}

}  // namespace radial
