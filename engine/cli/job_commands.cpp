#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "engine/cli/outcome.hpp"

namespace radial::cli {
namespace {

JobOptions job_options_for(const Arguments& arguments, Console& console) {
  return {options_for(arguments, console), arguments.state, arguments.fresh};
}

void note_earlier_work(const JobReport& report, Console& console) {
  for (const StepReport& step : report.steps) {
    const std::string name = report.steps.size() > 1 ? step.name + ": " : "";
    if (step.reused && !report.is_sweep()) {
      console.say(Severity::note, name + "up to date; --fresh does it again");
    } else if (step.skipped > 0 && !report.is_sweep()) {
      console.say(Severity::note, fmt::format("{}{} of {} items were up to date", name,
                                              step.skipped, step.skipped + step.items));
    }
    if (step.model.empty() || report.repeats > 1 || (report.is_sweep() && !report.pick)) continue;
    console.say(Severity::note,
                fmt::format("{}the {}model is {}", name, report.is_sweep() ? "pick's " : "",
                            step.model.string()));
  }
}

}  // namespace

int run_command(const Arguments& arguments) {
  Console console(arguments.quiet);
  const JobOptions options = job_options_for(arguments, console);
  const Job job = Job::load(arguments.words[0], arguments.sets);
  if (arguments.dry_run) {
    fmt::print("{}", job.dry_run(options));
    return kDone;
  }
  if (const std::vector<size_t>& part = arguments.part; !part.empty())
    return job.run_part({part[0], part[1], part[2]}, options).succeeded() ? kDone : kFailed;

  const JobReport report = arguments.merge ? job.merge(options) : job.run(options);
  if (!arguments.merge) note_earlier_work(report, console);
  return conclude(report, arguments, console);
}

int submit_command(const Arguments& arguments) {
  if (arguments.dry_run) return run_command(arguments);
  Console console(arguments.quiet);
  SlurmOptions slurm = arguments.slurm;
  slurm.program = std::filesystem::read_symlink("/proc/self/exe");
  const Submission submission = Job::load(arguments.words[0], arguments.sets)
                                    .submit(job_options_for(arguments, console), slurm);

  for (const auto& [step, id, tasks] : submission.arrays)
    fmt::print("{}: array {}, {} task{}\n", step, id, tasks, tasks == 1 ? "" : "s");
  fmt::print("merge: job {}, log {}\n", submission.merge_id, submission.merge_log.string());
  if (slurm.wait) std::cout << std::ifstream(submission.merge_log).rdbuf();
  return submission.failed ? kFailed : kDone;
}

}  // namespace radial::cli
