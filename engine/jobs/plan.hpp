// A job spread out over its cases, seeds and folds. Making a plan opens no file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/fold.hpp"
#include "engine/jobs/job_file.hpp"
#include "radial/options.hpp"

namespace radial {

/// One pipeline to train or to run. Trials that need the very same one share it.
struct Task {
  std::string label;  ///< Of the first trial that needs it.
  Command command = Command::run;
  Description description;
  std::optional<Fold> fold;
  std::filesystem::path model;  ///< What it trains.
  bool model_is_state = false;  ///< The step names no `output` for it.
  /// Its place in the job's state: a digest of all that was written about it.
  std::string slot;
  /// All its results are files, one to an item, so that items can be skipped and shared out.
  bool by_item = false;
};

/// One way through the steps: a case, with a seed and a fold.
struct Trial {
  std::string label;
  size_t case_index = 0;
  std::vector<size_t> tasks;  ///< For each step, the index among that step's tasks.
};

struct Plan {
  std::vector<std::vector<Task>> steps;
  std::vector<Trial> trials;  ///< Those of a case are neighbours.
};

/// Models with no `output` go to `state`. Rejects a bad value, and a file that two tasks write.
Plan plan_job(const JobFile& job, const std::filesystem::path& state, const Options& options);

}  // namespace radial
