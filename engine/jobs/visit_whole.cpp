#include "engine/core/leftovers.hpp"
#include "engine/core/messages.hpp"
#include "engine/jobs/result.hpp"
#include "engine/jobs/visit.hpp"
#include "radial/inspect.hpp"
#include "radial/pipeline.hpp"

namespace radial {
namespace {

RunReport perform(const Visit& visit) {
  const Task& task = visit.task;
  RunReport report;
  if (task.command == Command::run) {
    visit.survey.session().runner().run();
    report = visit.survey.session().report();
  } else {
    // Damaged state counts as absent, where a user's file would be refused.
    if (task.model_is_state && !is_model_file(task.model)) std::filesystem::remove(task.model);
    const auto learn = task.command == Command::train ? train : teach;
    report = learn(visit.survey.description(), task.model, visit.options);
  }
  if (task.fold) count_fold_rows(report);
  return report;
}

Outcome recall(TaskResult result, const Options& options) {
  for (const std::string& warning : result.warnings) say(options, Severity::warning, warning);
  for (const ItemFailure& failure : result.report.failures)
    say(options, Severity::error, failure.message);
  if (!result.error.empty()) throw Error(result.error);
  Outcome outcome{Outcome::State::ended, {std::move(result.report)}};
  outcome.report.reused = true;
  return outcome;
}

}  // namespace

Outcome visit_afresh(const Visit& visit) {
  if (visit.mode == Mode::list) return {Outcome::State::pending};
  return {Outcome::State::ended, {perform(visit)}};
}

Outcome visit_whole(const Visit& visit, const std::vector<std::string>& warnings) {
  const std::filesystem::path file = visit.slot.file(kResultExtension);
  const Digest inputs = visit.survey.all_inputs();
  const auto key = [&] { return hex(seal(inputs, visit.survey.all_outputs())); };

  if (std::optional<TaskResult> stored = read_result(file); stored && stored->key == key()) {
    const bool sound = stored->error.empty() && stored->report.failures.empty();
    if (sound || visit.mode == Mode::gather) return recall(std::move(*stored), visit.options);
  }
  if (visit.mode == Mode::gather) throw Error("not done: no worker finished it");
  if (visit.mode == Mode::list) return {Outcome::State::pending};

  Leftovers leftovers;
  for (const std::filesystem::path& output : visit.survey.all_outputs())
    leftovers.remove_for(output);
  Outcome outcome;
  try {
    outcome = visit_afresh(visit);
  } catch (const Error& error) {
    if (visit.part != nullptr) write_result(file, {.key = key(), .error = error.what()});
    throw;
  }
  const RunReport& run = outcome.report;
  if (!run.interrupted) write_result(file, {key(), run, warnings});
  return outcome;
}

}  // namespace radial
