#include "engine/jobs/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "engine/core/messages.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

// The tasks of one step, on their way.
class StepRun {
 public:
  StepRun(const Schedule& schedule, const Options& options, size_t step, Outcomes& outcomes)
      : schedule_(schedule),
        options_(options),
        step_(step),
        tasks_(schedule.plan.steps[step]),
        outcomes_(outcomes),
        index_(schedule.state),
        part_(schedule.part != nullptr && schedule.part->step == step ? schedule.part : nullptr) {
    std::vector<bool> listed(tasks_.size());
    for (const Trial& trial : schedule.plan.trials) {
      if (listed[trial.tasks[step]] || !reached(trial)) continue;
      listed[trial.tasks[step]] = true;
      trials_.push_back(&trial);
    }
  }

  // Plain threads, each with its share of the workers for its own pipeline: a TBB worker that
  // waited inside one task could be handed another, and hold both in memory.
  void run() {
    const auto workers = size_t(worker_count(options_));
    const size_t side_by_side = std::clamp<size_t>(trials_.size(), 1, workers);
    const auto work = [&](size_t lane) {
      const auto threads = int((workers + lane) / side_by_side);
      for (size_t next = 0; !stop_requested(options_) && (next = next_++) < trials_.size();)
        attempt(*trials_[next], threads);
    };
    std::vector<std::jthread> helpers;
    for (size_t lane = 1; lane < side_by_side; ++lane) helpers.emplace_back(work, lane);
    work(0);
  }

 private:
  const std::string& step_name() const { return schedule_.job.steps[step_].name; }

  bool reached(const Trial& trial) const {
    for (size_t step = 0; step < step_; ++step) {
      if (outcomes_[step][trial.tasks[step]].state != Outcome::State::ended) return false;
    }
    return true;
  }

  void attempt(const Trial& trial, int threads) {
    Outcome& outcome = outcomes_[step_][trial.tasks[step_]];
    try {
      outcome = visit_task(trial, threads);
    } catch (const std::exception&) {
      outcome = {.state = Outcome::State::failed, .error = std::current_exception()};
    }
    if (tasks_.size() > 1) show_progress(1);
  }

  void show_progress(size_t newly_done) {
    const std::lock_guard lock(mutex_);
    done_ += newly_done;
    if (!options_.progress) return;
    options_.progress({step_name(), double(done_) / double(trials_.size()), done_, trials_.size()});
  }

  Outcome visit_task(const Trial& trial, int threads) {
    const size_t number = trial.tasks[step_];
    const Task& task = tasks_[number];
    const bool is_mine = part_ == nullptr || number % part_->count == part_->index;
    if (!is_mine && !task.by_item) return {};

    std::vector<std::string> warnings;
    const Options options = options_for(task, threads, warnings);
    Survey survey(task, options, earlier_inputs(trial));
    if (!is_mine && !survey.by_item()) return {};
    const size_t items = survey.feeder().items().size();
    SharedFiles inputs =
        step_ + 1 < outcomes_.size() ? share(survey.feeder().input_files()) : nullptr;

    const bool by_item = survey.by_item() && !options.compare;
    Outcome outcome =
        dispatch({task, survey, index_.slot(task.slot), mode(by_item), part_, options}, warnings);
    outcome.items = items;
    outcome.repeatable = survey.repeatable();
    outcome.by_item = by_item;
    outcome.inputs = std::move(inputs);
    return outcome;
  }

  // A cluster's worker only makes sure of the steps before its own.
  Mode mode(bool by_item) const {
    if (schedule_.part == nullptr || part_ != nullptr) return schedule_.mode;
    return by_item ? Mode::list : Mode::gather;
  }

  Outcome dispatch(const Visit& visit, const std::vector<std::string>& warnings) const {
    const Survey& survey = visit.survey;
    // Whoever asks for a comparison wants it made, here and now.
    if (visit.options.compare || !survey.repeatable()) return visit_afresh(visit);
    if (survey.by_item()) {
      Outcome outcome = visit_items(visit);
      if (visit.mode != schedule_.mode) outcome.state = Outcome::State::ended;
      return outcome;
    }
    if (schedule_.job.plain && schedule_.mode == Mode::execute && part_ == nullptr)
      return visit_afresh(visit);
    Outcome outcome = visit_whole(visit, warnings);
    if (schedule_.plan.trials.size() > 1) {  // the shown trial's are read again
      for (NodeReport& node : outcome.report.nodes) node.pictures.clear();
    }
    return outcome;
  }

  // Most of a sweep's tasks read the same files, which may be many.
  SharedFiles share(std::vector<fs::path> files) {
    const std::lock_guard lock(mutex_);
    if (!last_inputs_ || *last_inputs_ != files)
      last_inputs_ = std::make_shared<std::vector<fs::path>>(std::move(files));
    return last_inputs_;
  }

  std::vector<fs::path> earlier_inputs(const Trial& trial) const {
    std::vector<fs::path> files;
    for (size_t step = 0; step < step_; ++step) {
      if (const SharedFiles& inputs = outcomes_[step][trial.tasks[step]].inputs)
        files.insert(files.end(), inputs->begin(), inputs->end());
    }
    return files;
  }

  Options options_for(const Task& task, int threads, std::vector<std::string>& warnings) {
    Options options = options_;
    options.threads = threads;
    options.compare &= task.command == Command::run;
    // What is kept must serve whichever report is asked for later.
    const bool kept = !schedule_.job.plain || schedule_.part != nullptr;
    options.timed |= kept || task.by_item;
    options.pictures |= kept && !task.by_item;
    options.messages = [this, &task, &warnings](Severity severity, std::string_view text) {
      relay(task, severity, text, warnings);
    };
    if (options.progress && tasks_.size() > 1) {
      options.progress = [this](const RunProgress& /*of_one_task*/) { show_progress(0); };
    } else if (options.progress && outcomes_.size() > 1) {
      options.progress = [this](RunProgress progress) {
        const std::string activity = fmt::format("{}: {}", step_name(), progress.activity);
        progress.activity = activity;
        options_.progress(progress);
      };
    }
    return options;
  }

  // Most of what a sweep's runs say, they all say: the first speaks for the rest.
  void relay(const Task& task, Severity severity, std::string_view text,
             std::vector<std::string>& warnings) {
    constexpr size_t kMostWarningsKept = 100;
    const std::lock_guard lock(mutex_);
    if (severity == Severity::warning && warnings.size() < kMostWarningsKept)
      warnings.emplace_back(text);
    if (!options_.messages || schedule_.mode == Mode::list) return;
    if (tasks_.size() == 1 && task.command == Command::run)
      return options_.messages(severity, text);
    if (!said_.emplace(text).second) return;
    options_.messages(
        severity, tasks_.size() == 1 ? std::string(text) : fmt::format("{}: {}", task.label, text));
  }

  const Schedule& schedule_;
  const Options& options_;
  size_t step_;
  const std::vector<Task>& tasks_;
  Outcomes& outcomes_;
  StateIndex index_;
  const JobPart* part_;               // if this is the step that it shares in
  std::vector<const Trial*> trials_;  // one for each task that can run

  std::atomic<size_t> next_ = 0;
  std::mutex mutex_;
  size_t done_ = 0;
  SharedFiles last_inputs_;
  std::set<std::string, std::less<>> said_;
};

}  // namespace

Outcomes visit_tasks(const Schedule& schedule) {
  const Options options = with_serial_handlers(static_cast<const Options&>(schedule.options));
  Outcomes outcomes;
  for (const std::vector<Task>& tasks : schedule.plan.steps) outcomes.emplace_back(tasks.size());
  const size_t steps = schedule.part != nullptr ? schedule.part->step + 1 : outcomes.size();
  for (size_t step = 0; step < steps; ++step) StepRun(schedule, options, step, outcomes).run();
  return outcomes;
}

}  // namespace radial
