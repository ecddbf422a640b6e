// The subcommands, once their arguments are parsed. Each returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "radial/export.hpp"
#include "radial/job.hpp"

namespace radial::cli {

enum ExitStatus : int { kDone = 0, kFailed = 1, kBadUsage = 2 };

struct Arguments {
  std::vector<std::string> words;  ///< A launch line, or one YAML file.
  std::vector<std::string> sets;
  std::optional<Backend> backend;
  std::vector<std::string> reports;
  std::string output;
  std::string model;
  ExportOptions exporting;
  int threads = 0;
  bool compare = false;
  bool quiet = false;
  bool dot = false;
  bool reference = false;

  std::string state;
  bool fresh = false;
  bool dry_run = false;
  std::vector<size_t> part;  ///< Step, index and count.
  bool merge = false;
  SlurmOptions slurm;
};

int launch_command(const Arguments& arguments);
int run_command(const Arguments& arguments);
int submit_command(const Arguments& arguments);
int train_command(const Arguments& arguments);
int teach_command(const Arguments& arguments);
int inspect_command(const Arguments& arguments);
int export_command(const Arguments& arguments);

}  // namespace radial::cli
