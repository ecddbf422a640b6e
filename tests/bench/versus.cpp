#include "tests/bench/versus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/command.hpp"

namespace {

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.error_occurred) continue;
      const std::string& name = run.run_name.function_name;
      const size_t slash = name.rfind('/');
      const double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
      record(name.substr(0, slash), name.substr(slash + 1), seconds);
    }
  }

  void Finalize() override {
    GetOutputStream() << '\n';
    for (const Timing& peer : timings_) {
      const auto ours = find(peer.task, "radial");
      if (ours == timings_.end() || peer.contender == "radial") continue;
      GetOutputStream() << fmt::format("{:<44} {:7.2f}x {}\n", peer.task,
                                       peer.seconds / ours->seconds, peer.contender);
    }
  }

 private:
  struct Timing {
    std::string task;
    std::string contender;
    double seconds;
  };

  std::vector<Timing>::iterator find(const std::string& task, const std::string& contender) {
    return std::ranges::find_if(timings_, [&](const Timing& timing) {
      return timing.task == task && timing.contender == contender;
    });
  }

  // Of several repetitions the fastest counts, for both sides.
  void record(const std::string& task, const std::string& contender, double seconds) {
    if (const auto known = find(task, contender); known != timings_.end()) {
      known->seconds = std::min(known->seconds, seconds);
    } else {
      timings_.push_back({task, contender, seconds});
    }
  }

  std::vector<Timing> timings_;
};

}  // namespace

void radial::bench::time_program(benchmark::State& state, const std::string& command) {
  for ([[maybe_unused]] auto iteration : state) {
    const test::Outcome run = test::shell(command, ".");
    if (run.status != 0) return state.SkipWithError(run.err.c_str());
    state.SetIterationTime(std::stod(run.out));
  }
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  radial::bench::register_cases();
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
