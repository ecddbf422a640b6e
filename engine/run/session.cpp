#include "engine/run/session.hpp"

#include "engine/core/messages.hpp"
#include "engine/run/output_check.hpp"

namespace radial {

Session::Session(Resolved resolved, Options options, const std::set<std::string>& fitting)
    : resolved_(std::move(resolved)),
      options_(with_serial_handlers(std::move(options))),
      graph_(resolved_, options_, fitting) {}

Runner& Session::runner(BadItem bad_item) {
  if (runner_) return *runner_;
  const Feeder& feeder = runner_.emplace(graph_, options_, bad_item).feeder();
  std::vector<std::filesystem::path> inputs = feeder.input_files();
  inputs.insert(inputs.end(), resolved_.files_read.begin(), resolved_.files_read.end());
  try {
    uses_stdout_ = check_outputs(graph_, feeder.items(), std::move(inputs), options_.other_outputs);
  } catch (...) {
    runner_.reset();
    throw;
  }
  return *runner_;
}

RunReport Session::report() {
  RunReport report = runner().report();
  report.used_stdout = uses_stdout_;
  return report;
}

}  // namespace radial
