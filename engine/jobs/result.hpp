// What a task's last run reported, kept so that a rerun can report it again.
//
// Version 1 is a CBOR map with "radial_result": 1. Its keys are the names of the members of
// TaskResult and of the report types as they were then; a later version adds keys and renames none.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "radial/run_report.hpp"

namespace radial {

struct TaskResult {
  std::string key;  ///< The digest of what it depends on.
  RunReport report;
  std::vector<std::string> warnings;
  std::string error;  ///< What ended the run, if anything.
};

/// Empty if the file is absent, damaged or of an unknown version: the work is then done again.
std::optional<TaskResult> read_result(const std::filesystem::path& file);

void write_result(const std::filesystem::path& file, TaskResult result);

}  // namespace radial
