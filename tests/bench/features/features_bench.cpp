// Windows and features, from blocks of codes to scaled vectors, beside NumPy. The signal is
// synthetic noise, so trimming saves Radial nothing.
#include <fmt/core.h>

#include <cstdio>
#include <random>

#include "plugins/features/scaling.hpp"
#include "plugins/features/signal/vector_features.hpp"
#include "plugins/features/window/framer.hpp"
#include "tests/bench/versus.hpp"
#include "tests/support/files.hpp"

namespace radial::features {
namespace {

constexpr size_t kBlockRows = 4096;
constexpr size_t kBlocks = 64;

struct Job {
  std::string name;
  bool speech;
  radial_window shape;
  int rate;
};

SignalPlan plan_for(const Job& job) {
  using enum FeatureKind;
  return SignalPlan({.kinds = job.speech ? std::vector{kCepstra}
                                         : std::vector{kStatistics, kCorrelations, kBands},
                     .channels = std::vector<std::string>(job.shape.channels),
                     .zero = std::vector<int32_t>(job.shape.channels),
                     .rate = static_cast<double>(job.rate),
                     .length = job.shape.size});
}

std::vector<Codes> noise(size_t channels) {
  std::mt19937 random;
  std::normal_distribution<double> normal(0, 1000);
  std::vector<Codes> blocks(kBlocks);
  for (Codes& block : blocks) {
    block.width = channels;
    block.marks.resize(kBlockRows);
    block.values.resize(kBlockRows * channels);
    for (int16_t& code : block.values) code = static_cast<int16_t>(normal(random));
  }
  return blocks;
}

void time_radial(benchmark::State& state, const Job& job) {
  const std::vector<Codes> blocks = noise(job.shape.channels);
  const SignalPlan plan = plan_for(job);
  const Scaling scaling(plan.names.size(), {.centre = 1, .gain = 100, .shift = 8});
  VectorFeatures features(plan);
  BlockCutter cutter;
  WindowCounts counts;
  Framer framer(job.shape, cutter, counts);
  Windows windows;
  std::vector<int32_t> raw(scaling.size());
  std::vector<int16_t> codes(scaling.size());
  for ([[maybe_unused]] auto iteration : state) {
    for (const Codes& block : blocks) {
      windows.clear();
      framer.add(block, windows);
      features.load(windows.samples);
      for (const auto [first, length] : windows.spans) {
        features.of_window(first, length, raw.data());
        scale_row(scaling, raw, codes.data());
        benchmark::DoNotOptimize(codes.data());
      }
    }
    framer.discard();
  }
  state.SetItemsProcessed(counts.windows);
}

void time_numpy(benchmark::State& state, const Job& job) {
  const std::string command =
      fmt::format("/usr/bin/python3 '{}' {} {} {} {} {} {}",
                  test::source_path("tests/bench/features/numpy_features.py").string(),
                  job.speech ? "speech" : "motion", job.shape.channels, kBlocks * kBlockRows,
                  job.shape.size, job.shape.hop, job.rate);
  for ([[maybe_unused]] auto iteration : state) {
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    double seconds = 0;
    if (!output || std::fscanf(output.get(), "%lf", &seconds) != 1)
      return state.SkipWithError("NumPy failed");
    state.SetIterationTime(seconds);
  }
}

}  // namespace
}  // namespace radial::features

void radial::bench::register_cases() {
  using features::Job;
  for (const Job& job : {Job{"motion, 6 x 128", false, {6, 128, 64}, 50},
                         Job{"motion, 3 x 32", false, {3, 32, 16}, 25},
                         Job{"vibration, 1 x 2048", false, {1, 2048, 1024}, 12000},
                         Job{"speech, 0.5 s at 8 kHz", true, {1, 4000, 4000}, 8000},
                         Job{"speech, 1 s at 16 kHz", true, {1, 16000, 16000}, 16000}}) {
    benchmark::RegisterBenchmark((job.name + "/radial").c_str(), features::time_radial, job)
        ->MinTime(0.1)
        ->Repetitions(3)
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark((job.name + "/numpy").c_str(), features::time_numpy, job)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
}
