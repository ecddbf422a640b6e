// Windows and features, from blocks of codes to scaled vectors, beside NumPy. The signal is
// synthetic noise, so trimming saves Radial nothing. Both sides count CPU time.
#include <fmt/core.h>

#include <ctime>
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
  return SignalPlan({.kinds = job.speech
                                  ? std::vector{FeatureKind::cepstra}
                                  : std::vector{FeatureKind::statistics, FeatureKind::correlations,
                                                FeatureKind::bands},
                     .channels = std::vector<std::string>(job.shape.channels),
                     .zero = std::vector<int32_t>(job.shape.channels),
                     .rate = static_cast<double>(job.rate),
                     .length = job.shape.size});
}

/// One block serves again and again, as a pipeline's does.
Codes noise(size_t channels) {
  std::mt19937 random;
  std::normal_distribution<double> normal(0, 1000);
  Codes block;
  block.width = channels;
  block.marks.resize(kBlockRows);
  block.values.resize(kBlockRows * channels);
  for (int16_t& code : block.values) code = static_cast<int16_t>(normal(random));
  return block;
}

void time_radial(benchmark::State& state, const Job& job) {
  const Codes block = noise(job.shape.channels);
  const SignalPlan plan = plan_for(job);
  const VectorScaling scaling(Scaling(plan.names.size(), {.centre = 1, .gain = 100, .shift = 8}));
  VectorFeatures features(plan);
  BlockCutter cutter;
  WindowCounts counts;
  Framer framer(job.shape, cutter, counts);
  Windows windows;
  std::vector<Stretch> stretches;
  std::vector<int32_t> raw(plan.names.size());
  std::vector<int16_t> codes(plan.names.size());
  for ([[maybe_unused]] auto iteration : state) {
    const std::clock_t start = std::clock();
    for (size_t count = 0; count < kBlocks; ++count) {
      windows.clear();
      framer.add(block, windows);
      stretches.clear();
      for (const auto [first, length] : windows.spans) stretches.push_back({first, length});
      features.load(windows.samples, stretches);
      for (size_t window = 0; window < stretches.size(); ++window) {
        features.of_window(window, raw.data());
        scaling.scale_row(raw, codes.data());
        benchmark::DoNotOptimize(codes.data());
      }
    }
    framer.discard();
    state.SetIterationTime(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  state.SetItemsProcessed(counts.windows);
}

void time_numpy(benchmark::State& state, const Job& job) {
  const std::string command =
      fmt::format("/usr/bin/python3 '{}' {} {} {} {} {} {}",
                  test::source_path("tests/bench/features/numpy_features.py").string(),
                  job.speech ? "speech" : "motion", job.shape.channels, kBlocks * kBlockRows,
                  job.shape.size, job.shape.hop, job.rate);
  bench::time_program(state, command);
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
        ->UseManualTime()
        ->MinTime(0.1)
        ->Repetitions(3)
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark((job.name + "/numpy").c_str(), features::time_numpy, job)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
}
