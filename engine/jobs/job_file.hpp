// A job's YAML, checked but not yet spread over its matrix.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/description/variables.hpp"
#include "engine/description/yaml.hpp"
#include "radial/job_report.hpp"

namespace radial {

enum class Command : uint8_t { run, train, teach };
std::string_view to_string(Command command);

struct JobStep {
  std::string name;
  Command command = Command::run;
  Yaml yaml;  ///< Holds `nodes` and `links`.
};

struct JobFile {
  /// A value for some of the axes. The key of each is a variable or NODE.PARAMETER.
  using Case = std::vector<Setting>;

  std::filesystem::path path;
  std::vector<std::string> overrides;  ///< As they were given.
  bool plain = false;                  ///< It is only a description.
  Variables variables;
  std::vector<Setting> node_overrides;

  std::vector<JobStep> steps;
  std::vector<std::string> axes;
  std::vector<Case> cases;  ///< One, with no values, if there is no matrix.
  int seeds = 0;            ///< Each is 0 if the file does not ask for it.
  int folds = 0;
  Goal goal;
  std::vector<std::string> show;

  /// The runs of one case: seeds x folds.
  size_t repeats() const { return std::max<size_t>(seeds, 1) * std::max<size_t>(folds, 1); }
};

JobFile read_job_file(const std::filesystem::path& file, std::span<const std::string> overrides);

}  // namespace radial
