#include "engine/render/measures.hpp"

#include <cmath>
#include <map>

#include "engine/render/text_table.hpp"

namespace radial {
namespace {

using NamedNumbers = std::vector<std::pair<std::string, double>>;

NamedNumbers numbers_of(const RunReport& run) {
  NamedNumbers numbers;
  double cycles = 0;
  for (const NodeReport& node : run.nodes) {
    for (const Figure& figure : all_figures(node)) {
      if (const std::optional<double> number = cell_number(figure.value))
        numbers.emplace_back(node.name + '.' + figure.name, *number);
    }
    if (node.hardware && node.backend == Backend::hardware) cycles += double(node.hardware->cycles);
  }
  if (const std::optional<ChainReport> chain = run.chain()) {
    numbers.insert(numbers.end(), {{"hardware.gates", double(chain->gates)},
                                   {"hardware.memory_bytes", double(chain->memory_bytes)},
                                   {"hardware.cycles", cycles / double(run.rows)},
                                   {"hardware.latency_seconds", chain->latency_seconds},
                                   {"hardware.highest_rate", chain->highest_rate}});
  }
  std::erase_if(numbers, [](const auto& number) { return !std::isfinite(number.second); });
  return numbers;
}

// The sample's deviation. Sums are of differences from the first, so that equal values are exact.
Measure measure_of(std::string name, const std::vector<double>& values) {
  const auto count = double(values.size());
  double shift = 0;
  for (const double value : values) shift += value - values[0];
  const double mean = values[0] + shift / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {std::move(name), mean, count > 1 ? std::sqrt(squares / (count - 1)) : 0};
}

}  // namespace

std::vector<Figure> all_figures(const NodeReport& node) {
  if (!node.hardware) return node.figures;
  std::vector<Figure> figures{{"cycles", node.hardware->cycles},
                              {"clock_hz", node.hardware->clock_hz},
                              {"latency_cycles", node.hardware->latency_cycles},
                              {"gates_estimate", node.hardware->gates},
                              {"memory_bytes", node.hardware->memory_bytes}};
  figures.insert(figures.end(), node.figures.begin(), node.figures.end());
  return figures;
}

void add_measures(CaseReport& report, const std::string& step,
                  std::span<const RunReport* const> repeats) {
  std::vector<std::string> order;
  std::map<std::string, std::vector<double>> values;
  for (const RunReport* run : repeats) {
    for (const auto& [name, number] : numbers_of(*run)) {
      if (!values.contains(name)) order.push_back(name);
      values[name].push_back(number);
    }
  }
  for (const std::string& name : order)
    report.measures.push_back(measure_of(step + '.' + name, values[name]));
}

}  // namespace radial
