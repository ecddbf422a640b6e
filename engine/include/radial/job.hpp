// Batch jobs: pipelines in steps, over a grid of parameters, that pick up where they stopped.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "radial/job_report.hpp"
#include "radial/options.hpp"

namespace radial {

struct JobFile;

struct JobOptions : Options {
  /// Where the job remembers its work and keeps its models. By default a folder of its own below
  /// $XDG_STATE_HOME/radial, which is ~/.local/state/radial.
  std::filesystem::path state;
  /// Does everything again, finished or not.
  bool fresh = false;
};

/// One of `count` shares of a step's work, for a cluster's workers.
struct JobPart {
  size_t step = 0;
  size_t index = 0;
  size_t count = 1;
};

struct SlurmOptions {
  std::filesystem::path program = "radial";  ///< The command, as the cluster's nodes find it.
  std::vector<std::string> sbatch;           ///< More options for it, such as "--partition=long".
  size_t tasks = 32;                         ///< In one array, at most.
  bool wait = false;                         ///< Returns only when the merge has ended.
};

struct Submission {
  struct Array {
    std::string step;
    std::string id;
    size_t tasks = 0;
  };
  std::vector<Array> arrays;  ///< One for each step that has work left.
  std::string merge_id;
  std::filesystem::path merge_log;
  bool failed = false;  ///< Known only after waiting.
};

/// A YAML job, or a plain description as a job of one step.
class Job {
 public:
  static constexpr size_t kMaxRuns = 20'000;  ///< Cases x seeds x folds x steps.

  /// Each of `overrides` is "VARIABLE=VALUE" or "NODE.PARAMETER=VALUE". For a key of the matrix it
  /// gives the values to try, with commas between. Throws UsageError.
  static Job load(const std::filesystem::path& file, std::span<const std::string> overrides = {});

  /// Does the work that is missing or stale. Failed items and failed cases are in the report; if
  /// the job has only one case, any other failure throws.
  JobReport run(const JobOptions& options = {}) const;

  /// What run() would do, as text. Writes nothing.
  std::string dry_run(const JobOptions& options = {}) const;

  /// Sends the work that is left to Slurm: an array for each step, then a merge, which writes the
  /// options' other_outputs as reports.
  Submission submit(const JobOptions& options, const SlurmOptions& slurm) const;

  /// What a cluster's workers call. merge() reports on what the parts did, and runs nothing.
  JobReport run_part(const JobPart& part, const JobOptions& options) const;
  JobReport merge(const JobOptions& options) const;

  /// The matrix and the steps as text, and as a Graphviz graph.
  std::string describe() const;
  std::string draw() const;

 private:
  explicit Job(std::shared_ptr<const JobFile> file) : file_(std::move(file)) {}

  std::shared_ptr<const JobFile> file_;
};

}  // namespace radial
