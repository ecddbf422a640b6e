#include "engine/jobs/slurm.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdio>

#include "engine/core/text.hpp"
#include "engine/jobs/digest.hpp"
#include "engine/jobs/prune.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

// Between single quotes, the shell gives meaning to nothing but the closing quote.
std::string shell_words(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "'" : " '";
    for (const char letter : word) line += letter == '\'' ? "'\\''" : std::string(1, letter);
    line += '\'';
  }
  return line;
}

struct SbatchAnswer {
  std::string id;
  bool succeeded = false;  // with --wait, the job did too
};

SbatchAnswer call_sbatch(const std::vector<std::string>& words) {
  constexpr int kNoSuchCommand = 127;
  std::FILE* pipe = ::popen((shell_words(words) + " 2>&1").c_str(), "re");
  if (pipe == nullptr) throw Error("cannot start sbatch");
  std::string said;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) said += char(letter);
  const int status = ::pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == kNoSuchCommand)
    throw Error("sbatch was not found; submit from a machine that has Slurm's commands");

  // The answer is "ID" or "ID;CLUSTER", on a line among any warnings.
  for (std::string_view rest = said; !rest.empty();) {
    const std::string_view id = rest.substr(0, rest.find_first_of(";\n"));
    if (parse_number(id)) return {std::string(id), status == 0};
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  }
  throw Error(fmt::format("Slurm refused the job: {}", trim(said)));
}

// How many workers a step can keep busy.
size_t shares_of(const std::vector<Task>& tasks, const std::vector<Outcome>& outcomes,
                 size_t most) {
  size_t shares = 0;
  for (size_t index = 0; index < tasks.size(); ++index) {
    const Outcome& outcome = outcomes[index];
    if (outcome.error) std::rethrow_exception(outcome.error);
    if (!outcome.repeatable) {
      throw UsageError(
          "a job for a cluster must read files and write files, not streams or standard output");
    }
    if (outcome.state == Outcome::State::unreached) {
      shares += tasks[index].by_item ? most : 1;
    } else if (outcome.state == Outcome::State::pending) {
      shares += outcome.by_item ? outcome.pending_items.size() : 1;
    }
  }
  return std::min(shares, most);
}

class Submitter {
 public:
  Submitter(const Schedule& schedule, const SlurmOptions& slurm)
      : schedule_(schedule), slurm_(slurm), folder_(schedule.state / "slurm") {}

  Submission::Array submit_array(size_t step, size_t tasks) {
    const std::string& name = schedule_.job.steps[step].name;
    const std::string part = fmt::format(" --part {} \"$SLURM_ARRAY_TASK_ID\" {}", step, tasks);
    const SbatchAnswer answer =
        submit(name, shell_words(command()) + part,
               {fmt::format("--array=0-{}", tasks - 1), "--output=" + name + "-%A_%a.log"});
    return {name, answer.id, tasks};
  }

  void submit_merge(Submission& submission) {
    std::vector<std::string> words = command();
    words.emplace_back("--merge");
    for (const fs::path& report : schedule_.options.other_outputs)
      words.push_back("--report=" + report.string());
    std::vector<std::string> options{"--output=merge-%j.log"};
    if (slurm_.wait) options.emplace_back("--wait");

    const SbatchAnswer answer = submit("merge", shell_words(words), options);
    submission.merge_id = answer.id;
    submission.merge_log = folder_ / fmt::format("merge-{}.log", answer.id);
    submission.failed = !answer.succeeded;
  }

 private:
  std::vector<std::string> command() const {
    const JobOptions& options = schedule_.options;
    std::vector<std::string> words{slurm_.program, "run", "--state=" + schedule_.state.string()};
    for (const std::string& assignment : schedule_.job.overrides)
      words.push_back("--set=" + assignment);
    if (options.backend) words.push_back(fmt::format("--backend={}", to_string(*options.backend)));
    words.push_back(fmt::format("--threads={}", std::max(options.threads, 1)));
    words.push_back(schedule_.job.path.native().starts_with('-') ? "." / schedule_.job.path
                                                                 : schedule_.job.path);
    return words;
  }

  SbatchAnswer submit(const std::string& name, const std::string& command_line,
                      const std::vector<std::string>& options) {
    // sbatch reads #SBATCH lines only up to the first command, so no user's text can become one.
    const std::string script = fmt::format("#!/bin/sh\nset -eu\ncd {}\nexec {}\n",
                                           shell_words({fs::current_path()}), command_line);
    const fs::path file =
        folder_ / fmt::format("{}-{:.8}.sh", name, hex(Digester().add(script).digest()));
    AtomicFile written(file);
    written.write(script);
    written.commit();

    std::vector<std::string> words{
        "sbatch", "--parsable", "--job-name=radial-" + name, "--chdir=" + folder_.string(),
        fmt::format("--cpus-per-task={}", std::max(schedule_.options.threads, 1))};
    words.insert(words.end(), slurm_.sbatch.begin(), slurm_.sbatch.end());
    words.insert(words.end(), options.begin(), options.end());
    if (!last_id_.empty()) words.push_back("--dependency=afterany:" + last_id_);
    words.push_back(file);
    SbatchAnswer answer = call_sbatch(words);
    last_id_ = answer.id;
    return answer;
  }

  const Schedule& schedule_;
  const SlurmOptions& slurm_;
  fs::path folder_;
  std::string last_id_;
};

}  // namespace

Submission submit_to_slurm(const Schedule& schedule, const Outcomes& outcomes,
                           const SlurmOptions& slurm) {
  if (schedule.options.compare) throw UsageError("--compare runs on one machine only");
  std::vector<size_t> shares;
  for (size_t step = 0; step < outcomes.size(); ++step)
    shares.push_back(shares_of(schedule.plan.steps[step], outcomes[step], slurm.tasks));
  note_variant(schedule);  // so that what is done already is still there when the tasks start
  Submitter submitter(schedule, slurm);
  Submission submission;
  for (size_t step = 0; step < shares.size(); ++step) {
    if (shares[step] > 0) submission.arrays.push_back(submitter.submit_array(step, shares[step]));
  }
  submitter.submit_merge(submission);
  return submission;
}

}  // namespace radial
