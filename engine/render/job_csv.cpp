#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "radial/csv.hpp"
#include "radial/job_report.hpp"

namespace radial {
namespace {

// Of all cases, in the order in which they first appear.
std::vector<std::string> measure_names(const JobReport& report) {
  std::vector<std::string> names;
  for (const CaseReport& each : report.cases) {
    for (const Measure& measure : each.measures) {
      if (std::ranges::count(names, measure.name) == 0) names.push_back(measure.name);
    }
  }
  return names;
}

}  // namespace

std::string JobReport::csv() const {
  const std::vector<std::string> names = measure_names(*this);
  const std::vector<size_t> on_front = front(goal.cost);
  std::vector<std::string> cells;
  std::ranges::transform(axes, std::back_inserter(cells), csv_cell);
  if (is_sweep()) cells.insert(cells.end(), {"pick", "front", "failure"});
  for (const std::string& name : names) {
    cells.push_back(csv_cell(name));
    if (repeats > 1) cells.push_back(csv_cell(name + ".deviation"));
  }
  std::string text = join(cells, ",") + '\n';

  for (size_t index = 0; index < cases.size(); ++index) {
    cells.clear();
    std::ranges::transform(cases[index].values, std::back_inserter(cells), csv_cell);
    if (is_sweep()) {
      cells.insert(cells.end(),
                   {pick == index ? "1" : "0", std::ranges::count(on_front, index) > 0 ? "1" : "0",
                    csv_cell(cases[index].failure)});
    }
    for (const std::string& name : names) {
      const Measure* measure = cases[index].find(name);
      cells.push_back(measure != nullptr ? fmt::format("{}", measure->mean) : "");
      if (repeats > 1)
        cells.push_back(measure != nullptr ? fmt::format("{}", measure->deviation) : "");
    }
    text += join(cells, ",") + '\n';
  }
  return text;
}

}  // namespace radial
