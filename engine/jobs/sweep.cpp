#include "engine/jobs/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "engine/core/text.hpp"

namespace radial {
namespace {

bool any_case_has(const JobReport& report, std::string_view name) {
  return std::ranges::any_of(report.cases, [&](const CaseReport& each) { return each.find(name); });
}

std::string first_reported(const JobReport& report, std::initializer_list<const char*> names) {
  const auto* found =
      std::ranges::find_if(names, [&](const char* name) { return any_case_has(report, name); });
  return found != names.end() ? *found : "";
}

std::string doubt_about(const JobReport& report, const std::string& name) {
  std::set<std::string_view> known;
  for (const CaseReport& each : report.cases) {
    for (const std::string_view full : std::views::transform(each.measures, &Measure::name))
      known.insert(full.substr(full.rfind('.') + 1));
  }
  return fmt::format("no case reports '{}'{}{}", name, suggest(name, {known.begin(), known.end()}),
                     known.contains("gates") ? "" : " (hardware figures need backend: hardware)");
}

// Fills the goal's gaps and puts it first among the columns. Returns the names that nothing has.
std::vector<std::string> choose_columns(JobReport& report) {
  Goal& goal = report.goal;
  if (goal.score.empty()) goal.score = first_reported(report, {"accuracy", "f1"});
  if (goal.cost.empty()) goal.cost = goal.bound ? "gates" : first_reported(report, {"gates"});

  std::vector<std::string> wanted{goal.score, goal.cost};
  for (const std::string name : {"gates", "memory_bytes", "cycles"}) {
    if (any_case_has(report, "hardware." + name) && goal.cost != name + "_estimate")
      wanted.push_back(name);
  }
  wanted.insert(wanted.end(), report.columns.begin(), report.columns.end());

  std::vector<std::string> missing;
  report.columns.clear();
  for (const std::string& name : wanted) {
    if (name.empty() || std::ranges::count(report.columns, name) > 0) continue;
    (any_case_has(report, name) ? report.columns : missing).push_back(name);
  }
  return missing;
}

// Among cases that ended, if any did; of equals, the first.
size_t best_case(const JobReport& report) {
  const auto rank = [&](const CaseReport& each) {
    const Measure* score = each.find(report.goal.score);
    return std::tuple(!each.failure.empty(), score == nullptr,
                      score != nullptr ? report.goal.shortfall(score->mean) : 0);
  };
  return size_t(std::ranges::min_element(report.cases, {}, rank) - report.cases.begin());
}

}  // namespace

std::vector<std::string> weigh_cases(JobReport& report, bool items_failed) {
  std::vector<std::string> doubts;
  // Where items failed, that is why figures are missing, and it has been said.
  const bool any_ended =
      std::ranges::any_of(report.cases, &std::string::empty, &CaseReport::failure);
  for (const std::string& name : choose_columns(report)) {
    if (any_ended && !items_failed) doubts.push_back(doubt_about(report, name));
  }
  const Goal& goal = report.goal;
  const std::vector<size_t> front = report.front(goal.cost);
  const auto enough = std::ranges::find_if(front, [&](size_t index) {
    const double score = report.cases[index].find(goal.score)->mean;
    return goal.bound && goal.shortfall(score) <= goal.shortfall(*goal.bound);
  });
  if (enough != front.end()) report.pick = *enough;
  report.shown = report.pick.value_or(front.empty() ? best_case(report) : front.back());
  return doubts;
}

}  // namespace radial
