#include "engine/render/job_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/render/text_table.hpp"

namespace radial {
namespace {

std::string case_table(const JobReport& report) {
  const std::vector<size_t> front = report.front(report.goal.cost);
  TextRows rows{report.axes};
  rows[0].insert(rows[0].end(), report.columns.begin(), report.columns.end());
  for (size_t index = 0; index < report.cases.size(); ++index) {
    const CaseReport& each = report.cases[index];
    std::vector<std::string>& row = rows.emplace_back(each.values);
    for (const std::string& column : report.columns)
      row.push_back(measure_text(report, each, column));
    if (!each.failure.empty()) row.emplace_back(report.interrupted ? "unfinished" : "failed");
    if (report.pick == index) {
      row.emplace_back("pick");
    } else if (report.cases.size() > 1 && std::ranges::count(front, index) > 0) {
      row.emplace_back("front");
    }
  }
  return aligned(rows, 0);
}

}  // namespace

std::string readable(double number) {
  constexpr size_t kGroup = 3;
  const double size = std::abs(number);
  if (!std::isfinite(number) || size < 1000) return fmt::format("{:.4g}", number);
  std::string digits = fmt::format("{:.0f}", size);
  for (size_t end = digits.size(); end > kGroup;) digits.insert(end -= kGroup, 1, ',');
  return number < 0 ? '-' + digits : digits;
}

std::string measure_text(const JobReport& report, const CaseReport& each, const std::string& name) {
  const Measure* measure = each.find(name);
  if (measure == nullptr) return "";
  const double size = std::abs(measure->mean);
  // Shares line up, and show what a bound such as 0.9925 turns on.
  const bool is_share = size <= 1 && (name == report.goal.score || (size >= 0.01 && size < 1));
  const std::string mean =
      is_share ? fmt::format("{:.4f}", measure->mean) : readable(measure->mean);
  // The deviation shows no more places than the mean does.
  const double place =
      is_share ? 1e-4 : std::min(1.0, std::pow(10, std::floor(std::log10(size)) - 3));
  const double deviation = place > 0 ? std::round(measure->deviation / place) * place : 0;
  if (deviation == 0) return mean;
  return mean + " ± " + (is_share ? fmt::format("{:.4f}", deviation) : readable(deviation));
}

std::string verdict(const JobReport& report) {
  const Goal& goal = report.goal;
  if (!goal.bound || report.front(goal.cost).empty()) return "";
  const std::string wanted =
      fmt::format("{} {} {}", goal.score, goal.lower_is_better ? "≤" : "≥", *goal.bound);
  const CaseReport& shown = report.cases[report.shown];
  const std::string found = fmt::format(
      "{} ({} {}, {} {})", report.axes.empty() ? "the only case" : report.label(report.shown),
      goal.score, measure_text(report, shown, goal.score), goal.cost,
      measure_text(report, shown, goal.cost));
  if (report.pick) return fmt::format("Cheapest in {} with {}: {}", goal.cost, wanted, found);
  return fmt::format("No case reaches {}; the best is {}", wanted, found);
}

std::string JobReport::text() const {
  std::string text;
  if (is_sweep()) {
    text = case_table(*this);
    if (repeats > 1) text += fmt::format("Means and deviations of {} runs a case\n", repeats);
  } else {
    for (const StepReport& step : steps) {
      for (const NodeReport& node : step.nodes) {
        for (const std::string& line : node.summary) text += line + '\n';
      }
    }
  }
  if (const std::string line = verdict(*this); !line.empty()) text += line + '\n';
  return text;
}

}  // namespace radial
