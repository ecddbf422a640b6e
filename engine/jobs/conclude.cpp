#include "engine/jobs/conclude.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/core/messages.hpp"
#include "engine/graph/blame.hpp"
#include "engine/jobs/repeats.hpp"
#include "engine/jobs/result.hpp"
#include "engine/jobs/sweep.hpp"
#include "engine/render/measures.hpp"

namespace radial {
namespace {

bool is_usage_error(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& caught) {
    return dynamic_cast<const UsageError*>(&caught) != nullptr;
  }
}

class Conclusion {
 public:
  Conclusion(const Schedule& schedule, const Outcomes& outcomes)
      : schedule_(schedule), job_(schedule.job), outcomes_(outcomes) {}

  JobReport report() && {
    report_ = {.title = job_.path.filename(),
               .interrupted = was_interrupted(),
               .axes = job_.axes,
               .repeats = job_.repeats(),
               .columns = job_.show,
               .goal = job_.goal};
    throw_if_all_failed();
    list_failed_items();
    const bool items_failed = !report_.failures.empty();
    for (size_t index = 0; index < job_.cases.size(); ++index) add_case(index);
    for (const std::string& doubt : weigh_cases(report_, items_failed))
      say(schedule_.options, Severity::warning, doubt);
    for (size_t step = 0; step < outcomes_.size(); ++step) add_shown_step(step);
    return std::move(report_);
  }

 private:
  std::span<const Trial> trials_of(size_t case_index) const {
    return std::span(schedule_.plan.trials).subspan(case_index * report_.repeats, report_.repeats);
  }
  const Outcome& outcome(const Trial& trial, size_t step) const {
    return outcomes_[step][trial.tasks[step]];
  }

  // Ctrl-C is the ordinary end of a live source, so the outcomes decide.
  bool was_interrupted() const {
    if (!stop_requested(schedule_.options)) return false;
    return std::ranges::any_of(outcomes_, [](const std::vector<Outcome>& step) {
      return std::ranges::any_of(step, [](const Outcome& each) {
        return each.state != Outcome::State::ended || each.report.interrupted;
      });
    });
  }

  std::optional<size_t> failed_step(const Trial& trial) const {
    for (size_t step = 0; step < outcomes_.size(); ++step) {
      if (outcome(trial, step).error) return step;
    }
    return std::nullopt;
  }

  void throw_if_all_failed() const {
    const std::vector<Trial>& trials = schedule_.plan.trials;
    std::exception_ptr first;
    for (const Trial& trial : trials) {
      const std::optional<size_t> step = failed_step(trial);
      if (!step) return;
      const std::exception_ptr& error = outcome(trial, *step).error;
      if (!first) first = error;
      if (message_of(error) != message_of(first) && !is_usage_error(error)) return;
    }
    std::rethrow_exception(first);
  }

  void list_failed_items() {
    std::set<std::string_view> listed;
    for (const std::vector<Outcome>& step : outcomes_) {
      for (const Outcome& each : step) {
        for (const ItemFailure& failure : each.report.failures) {
          if (listed.insert(failure.message).second) report_.failures.push_back(failure);
        }
      }
    }
  }

  // Empty unless every repeat got through the step.
  std::vector<const RunReport*> repeats_of(size_t case_index, size_t step) const {
    std::vector<const RunReport*> repeats;
    for (const Trial& trial : trials_of(case_index)) {
      if (outcome(trial, step).state != Outcome::State::ended) return {};
      repeats.push_back(&outcome(trial, step).report);
    }
    return repeats;
  }

  void add_case(size_t index) {
    CaseReport& added = report_.cases.emplace_back();
    for (const std::string& axis : job_.axes) {
      const auto value = std::ranges::find(job_.cases[index], axis, &Setting::key);
      added.values.push_back(value != job_.cases[index].end() ? value->value : "");
    }
    for (const Trial& trial : trials_of(index)) {
      const std::optional<size_t> step = failed_step(trial);
      if (!step || report_.interrupted) continue;
      added.failure = message_of(outcome(trial, *step).error);
      report_.failures.push_back({trial.label, fmt::format("{}: {}: {}", trial.label,
                                                           job_.steps[*step].name, added.failure)});
      return say(schedule_.options, Severity::error, report_.failures.back().message);
    }
    for (size_t step = 0; step < outcomes_.size(); ++step) {
      const std::vector<const RunReport*> repeats = repeats_of(index, step);
      if (repeats.empty() || std::ranges::any_of(repeats, &RunReport::interrupted)) {
        added = {.values = added.values, .failure = "not finished"};
        return;
      }
      add_measures(added, job_.steps[step].name, repeats);
    }
  }

  void add_shown_step(size_t step) {
    const std::vector<const RunReport*> repeats = repeats_of(report_.shown, step);
    if (repeats.empty()) return;
    const std::span<const Trial> trials = trials_of(report_.shown);
    const Task& task = schedule_.plan.steps[step][trials[0].tasks[step]];
    const Outcome& first = outcome(trials[0], step);
    StepReport& shown = report_.steps.emplace_back(
        StepReport{mean_of_repeats(repeats), job_.steps[step].name, first.report.skipped,
                   std::ranges::all_of(
                       trials, [&](auto& trial) { return outcome(trial, step).report.reused; }),
                   task.model});

    if (schedule_.plan.trials.size() == 1 || !first.repeatable) return;
    const auto stored = read_result(Slot{schedule_.state / task.slot}.file(kResultExtension));
    for (NodeReport& node : shown.nodes) {
      if (!stored) break;
      const auto kept = std::ranges::find(stored->report.nodes, node.name, &NodeReport::name);
      if (kept != stored->report.nodes.end()) node.pictures = kept->pictures;
    }
  }

  const Schedule& schedule_;
  const JobFile& job_;
  const Outcomes& outcomes_;
  JobReport report_;
};

}  // namespace

JobReport conclude(const Schedule& schedule, const Outcomes& outcomes) {
  return Conclusion(schedule, outcomes).report();
}

}  // namespace radial
