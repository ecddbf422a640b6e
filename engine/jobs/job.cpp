#include "radial/job.hpp"

#include <algorithm>

#include "engine/core/messages.hpp"
#include "engine/graph/blame.hpp"
#include "engine/jobs/conclude.hpp"
#include "engine/jobs/listing.hpp"
#include "engine/jobs/prune.hpp"
#include "engine/jobs/slurm.hpp"

namespace radial {
namespace {

// A job with its plan, for one call.
class PlannedJob {
 public:
  PlannedJob(const JobFile& job, const JobOptions& options)
      : state_(state_folder(job.path, options)),
        plan_(plan_job(job, state_, options)),
        schedule{job, plan_, state_, options} {
    if (options.compare && std::ranges::count(job.steps, Command::run, &JobStep::command) == 0)
      throw UsageError("--compare runs a trained pipeline, and every step of this job learns");
  }

  void lock(StateLock::Access access) {
    lock_.emplace(state_, access, schedule.options);
    note_variant(schedule);
    if (access == StateLock::Access::alone) prune_variants(schedule);
  }

  /// Models stay: with no result to vouch for them, they are trained again.
  void forget() const {
    const StateIndex index(state_);
    for (const std::vector<Task>& tasks : plan_.steps) {
      for (const Task& task : tasks) {
        for (const std::filesystem::path& file : index.slot(task.slot).files) {
          if (file != task.model) std::filesystem::remove(file);
        }
      }
    }
  }

  Outcomes visit(Mode mode) {
    schedule.mode = mode;
    return visit_tasks(schedule);
  }

 private:
  std::filesystem::path state_;
  Plan plan_;
  std::optional<StateLock> lock_;

 public:
  Schedule schedule;
};

}  // namespace

Job Job::load(const std::filesystem::path& file, std::span<const std::string> overrides) {
  return Job(std::make_shared<JobFile>(read_job_file(file, overrides)));
}

JobReport Job::run(const JobOptions& options) const {
  PlannedJob job(*file_, options);
  if (!file_->plain || job.schedule.plan.steps[0][0].by_item) {
    job.lock(StateLock::Access::alone);
    if (options.fresh) job.forget();
  }
  return conclude(job.schedule, job.visit(Mode::execute));
}

std::string Job::dry_run(const JobOptions& options) const {
  PlannedJob job(*file_, options);
  return list_work(job.schedule, job.visit(Mode::list));
}

Submission Job::submit(const JobOptions& options, const SlurmOptions& slurm) const {
  PlannedJob job(*file_, options);
  if (options.fresh) {
    const StateLock lock(job.schedule.state, StateLock::Access::alone, options);
    job.forget();
  }
  return submit_to_slurm(job.schedule, job.visit(Mode::list), slurm);
}

JobReport Job::run_part(const JobPart& part, const JobOptions& options) const {
  if (part.step >= file_->steps.size() || part.index >= part.count)
    throw UsageError("the job has no such part");
  PlannedJob job(*file_, options);
  job.lock(StateLock::Access::with_other_parts);
  job.schedule.part = &part;

  JobReport report;
  const Outcomes outcomes = job.visit(Mode::execute);
  for (size_t index = 0; index < outcomes[part.step].size(); ++index) {
    const Outcome& outcome = outcomes[part.step][index];
    const std::vector<ItemFailure>& failed = outcome.report.failures;
    report.failures.insert(report.failures.end(), failed.begin(), failed.end());
    if (!outcome.error) continue;
    report.failures.push_back(
        {job.schedule.plan.steps[part.step][index].label, message_of(outcome.error)});
    say(options, Severity::error, report.failures.back().message);
  }
  report.interrupted = stop_requested(options);
  return report;
}

JobReport Job::merge(const JobOptions& options) const {
  PlannedJob job(*file_, options);
  job.lock(StateLock::Access::alone);
  return conclude(job.schedule, job.visit(Mode::gather));
}

std::string Job::describe() const { return describe_job(*file_, plan_job(*file_, "STATE", {})); }
std::string Job::draw() const { return draw_job(*file_, plan_job(*file_, "STATE", {})); }

}  // namespace radial
