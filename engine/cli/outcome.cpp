#include "engine/cli/outcome.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <functional>

namespace radial::cli {
namespace {

void count_failures(const JobReport& report, Console& console) {
  const auto failed_cases = std::ranges::count_if(
      report.cases, [](const CaseReport& each) { return !each.failure.empty(); });
  if (failed_cases > 0 && !report.interrupted) {
    console.say(Severity::error,
                fmt::format("{} of {} cases failed", failed_cases, report.cases.size()));
  }
  for (const StepReport& step : report.steps) {
    const size_t items = step.items + step.skipped;
    if (!step.failures.empty() && items > 1)
      console.say(Severity::error,
                  fmt::format("{} of {} items failed", step.failures.size(), items));
  }
}

}  // namespace

Options options_for(const Arguments& arguments, Console& console) {
  std::ranges::for_each(arguments.reports, JobReport::check_output);
  return {.backend = arguments.backend,
          .compare = arguments.compare,
          .threads = arguments.threads,
          .timed = !arguments.reports.empty(),
          .pictures = std::ranges::any_of(arguments.reports, JobReport::is_page),
          .messages = std::bind_front(&Console::say, &console),
          .progress = std::bind_front(&Console::show, &console),
          .stop = &stop_on_signal(),
          .other_outputs = {arguments.reports.begin(), arguments.reports.end()}};
}

int conclude(const JobReport& report, const Arguments& arguments, Console& console) {
  console.clear_bar();
  const bool stdout_taken = std::ranges::count(arguments.reports, "-") > 0 ||
                            std::ranges::any_of(report.steps, &StepReport::used_stdout);
  fmt::print(stdout_taken ? stderr : stdout, "{}", report.text());
  std::fflush(stdout);
  for (const std::string& file : arguments.reports) report.write(file);
  if (report.interrupted)
    console.say(Severity::error, "interrupted; the output holds what was done");
  count_failures(report, console);
  return report.succeeded() ? kDone : kFailed;
}

}  // namespace radial::cli
