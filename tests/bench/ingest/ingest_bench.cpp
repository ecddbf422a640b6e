// Reading and writing tables, on synthetic logs. Readers are compared by CPU time. Arrow's joins in
// if RADIAL_ARROW_PYTHON names a Python that has pyarrow, which Debian does not package.
#include <fmt/format.h>

#include <cstdlib>
#include <ctime>
#include <radial/pipeline.hpp>
#include <random>

#include "plugins/output/row_printer.hpp"
#include "tests/bench/versus.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace radial::bench {
namespace {

struct Log {
  std::string name;
  int rows;
  int channels;
  double deviation;
  const char* number;
};

const test::TempDir& scratch() {
  static const test::TempDir folder;
  return folder;
}

std::string file_of(const Log& log) {
  if (std::string path = scratch() / (log.name + ".csv"); std::filesystem::exists(path))
    return path;
  std::mt19937 random;
  std::normal_distribution<double> normal(0, log.deviation);
  std::string text = "time";
  for (int c = 0; c < log.channels; ++c) text += fmt::format(",ch{}", c);
  text += ",label\n";
  for (int row = 0; row < log.rows; ++row) {
    text += fmt::format("{:.2f}", row * 0.02);
    for (int c = 0; c < log.channels; ++c) {
      text += ',' + fmt::format(fmt::runtime(log.number), normal(random));
    }
    text += fmt::format(",{}\n", row / 1000 % 6);
  }
  return scratch().write(log.name + ".csv", text);
}

void read_with_radial(benchmark::State& state, const Log& log) {
  const std::string path = file_of(log);
  for ([[maybe_unused]] auto iteration : state) {
    const std::clock_t start = std::clock();
    const std::string line = "tablesrc location='" + path + "' ! nullsink";
    if (Pipeline::parse(line, {.threads = 1}).run().rows != log.rows) {
      return state.SkipWithError("rows were lost");
    }
    state.SetIterationTime(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  state.SetBytesProcessed(state.iterations() *
                          static_cast<int64_t>(std::filesystem::file_size(path)));
}

void read_with_peer(benchmark::State& state, const Log& log, const char* python, const char* peer) {
  time_program(state, fmt::format("'{}' '{}' {} '{}'", python,
                                  test::source_path("tests/bench/ingest/read_csv.py").string(),
                                  peer, file_of(log)));
}

void print_decisions(benchmark::State& state) {
  Decisions rows;
  std::minstd_rand random;
  for (int row = 0; row < 2048; ++row) {
    rows.marks.push_back({.index = 100'000 + row, .time = (100'000 + row) / 50.0});
    rows.answers.push_back({.label = Symbol(fmt::format("class{}", random() % 6)),
                            .distance = static_cast<uint32_t>(random() % 100'000),
                            .novelty = static_cast<double>(random()) / 1e9});
  }
  output::RowPrinter printer(output::TableSyntax::csv, {.kind = Kind::decisions},
                             {.file = true, .time = true});
  const Item item{.path = "recordings/user1.csv"};
  while (state.KeepRunningBatch(std::ssize(rows.marks))) {
    printer.print(item, rows);
    benchmark::DoNotOptimize(printer.take());
  }
}

void train_model() {
  file_of({"short", 6000, 6, 1, "{:.5f}"});
  test::must_run(
      "[ -e m.yaml ] || radial train -o m.yaml tablesrc location=short.csv ! digitize "
      "! window size=128 hop=64 ! features ! rce",
      scratch().path());
}

// The time includes that of the shell which starts it.
void start_and_end(benchmark::State& state) {
  train_model();
  for ([[maybe_unused]] auto iteration : state) {
    test::must_run("radial launch tablesrc location=short.csv ! model location=m.yaml ! tablesink",
                   scratch().path());
  }
}

void stream_two_gigabytes(benchmark::State& state, const Log& log) {
  train_model();
  const std::string path = file_of(log);
  const std::string script = fmt::format(
      R"(exec 3>&1
         {{ head -n 1 '{0}'; for _ in $(seq {1}); do tail -n +2 '{0}'; done
            awk '/VmHWM/ {{ print $2 }}' "/proc/$(cat pid)/status" >&3; }} |
         {{ echo $BASHPID >pid; exec radial launch tablesrc location=- ! model location=m.yaml ! \
            tablesink >/dev/null; }})",
      path, 1 + (size_t{2} << 30) / std::filesystem::file_size(path));
  for ([[maybe_unused]] auto iteration : state) {
    state.counters["peak_MB"] = std::stod(test::must_run(script, scratch().path())) / 1024;
  }
}

}  // namespace

void register_cases() {
  using benchmark::RegisterBenchmark;
  const Log motion{"motion", 200'000, 6, 1, "{:.5f}"};
  for (const Log& log :
       {motion, Log{"counts", 300'000, 6, 1000, "{:.0f}"}, Log{"wide", 7000, 128, 100, "{:.6f}"},
        Log{"exponents", 100'000, 4, 1, "{:.18e}"}, Log{"shortest", 100'000, 4, 1, "{}"}}) {
    const std::string task = "read " + log.name;
    RegisterBenchmark((task + "/radial").c_str(), read_with_radial, log)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
    const auto add_peer = [&](const char* python, const char* peer) {
      RegisterBenchmark((task + "/" + peer).c_str(), read_with_peer, log, python, peer)
          ->UseManualTime()
          ->Iterations(1)
          ->Unit(benchmark::kMillisecond);
    };
    add_peer("/usr/bin/python3", "numpy");
    if (const char* python = std::getenv("RADIAL_ARROW_PYTHON")) add_peer(python, "arrow");
  }
  RegisterBenchmark("write a decision/radial", print_decisions);
  RegisterBenchmark("sensor pipeline, start to end/radial", start_and_end)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  RegisterBenchmark("2 GB through a model/radial", stream_two_gigabytes, motion)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
}

}  // namespace radial::bench
