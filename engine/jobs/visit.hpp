// One task against what the job's state says of it.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <vector>

#include "engine/jobs/state.hpp"
#include "engine/jobs/survey.hpp"

namespace radial {

enum class Mode : uint8_t {
  execute,  ///< Does what is missing.
  gather,   ///< Reports what a cluster's workers did, their failures too.
  list,     ///< Only finds what is missing.
};

struct Visit {
  const Task& task;
  Survey& survey;
  Slot slot;
  Mode mode;
  const JobPart* part;  ///< Set in a cluster's worker.
  const Options& options;
};

using SharedFiles = std::shared_ptr<const std::vector<std::filesystem::path>>;

struct Outcome {
  enum class State : uint8_t {
    unreached,  ///< An earlier step failed, or has yet to run.
    pending,    ///< In Mode::list.
    ended,
    failed,
  };

  State state = State::unreached;
  StepReport report;
  std::exception_ptr error;

  size_t items = 0;
  bool repeatable = true;
  bool by_item = false;
  std::vector<std::string> pending_items;  ///< In Mode::list, if it goes by item.
  SharedFiles inputs;                      ///< If a later step must keep off them.
};

/// For a task that cannot be skipped.
Outcome visit_afresh(const Visit& visit);
/// For a task that is done or stale as one. `warnings` fills as its nodes give them.
Outcome visit_whole(const Visit& visit, const std::vector<std::string>& warnings);
/// For a task whose items are each done or stale.
Outcome visit_items(const Visit& visit);

}  // namespace radial
