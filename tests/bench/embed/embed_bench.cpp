// What Pipeline::process() costs beyond its kernel: time, allocations and resident memory.
#include <algorithm>
#include <chrono>
#include <radial/radial.hpp>

#include "engine/graph/resolve.hpp"
#include "plugins/rbfnn/detect/detector.hpp"
#include "plugins/rbfnn/model_record.hpp"
#include "tests/bench/embed/allocations.hpp"
#include "tests/bench/embed/resident.hpp"
#include "tests/bench/rbfnn/photos.hpp"
#include "tests/bench/versus.hpp"

namespace radial::bench {
namespace {

constexpr const char* kEdges = "appsrc ! rbfnn ! appsink";
const cv::Size kVga(640, 480);

rbfnn_model shipped_model() {
  const Resolved resolved = resolve(Description::parse(kEdges), Purpose::run, {});
  rbfnn_model model =
      rbfnn::read_record(*resolved.nodes[1].learned, RBFNN_GRADIENT, RBFNN_MAX_FRAME_BITS);
  model.binary = 1;
  return model;
}

template <class Call>
double nanoseconds_of(Call call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// The two take turns, so that their difference holds none of the machine's drift.
void call_over_kernel(benchmark::State& state, cv::Size size) {
  const cv::Mat frame = mosaic(kVga)({{}, size}).clone();
  auto edges = Pipeline::parse(kEdges);
  const rbfnn::Detector detector(shipped_model());
  rbfnn::Detector::Scratch scratch;
  cv::Mat direct(size, CV_8U);
  std::vector<double> kernel;
  std::vector<double> added;
  for (auto _ : state) {
    kernel.push_back(nanoseconds_of([&] {
      detector.detect(view_of(frame), {direct.data, size.width}, scratch);
    }));
    added.push_back(nanoseconds_of([&] { edges.process(frame).image(); }) - kernel.back());
  }
  if (cv::norm(direct, edges.process(frame).image()) != 0) state.SkipWithError("the two differ");
  state.counters["kernel_ns"] = median(kernel);
  state.counters["added_ns"] = median(added);
}

void long_video(benchmark::State& state) {
  std::vector<cv::Mat> frames(sample_photos().size());
  for (size_t i = 0; i < frames.size(); ++i)
    cv::cvtColor(mosaic(kVga, i), frames[i], cv::COLOR_GRAY2BGR);
  auto edges = Pipeline::parse(kEdges);
  ResidentWatch watch;
  cv::Mat map;
  int64_t count = 0;
  int64_t number = 0;
  for (auto _ : state) {
    const int64_t before = allocations();
    map = edges.process(frames[size_t(number) % frames.size()]).image();
    if (number >= std::ssize(frames)) count += allocations() - before;
    watch.note(number++);
  }
  state.counters["allocations"] = double(count);
  watch.report(state);
}

void sensor_stream(benchmark::State& state, const std::string& nodes, size_t rows) {
  const test::TempDir folder;
  train(Description::parse("testsrc ! " + nodes), folder / "model.yaml");
  auto stream = Pipeline::parse("appsrc ! model location='" + folder / "model.yaml' ! appsink");
  const std::vector<double> block(3 * rows, 1.25);
  for (int warm = 0; warm < 200; ++warm) stream.process(block);
  int64_t count = 0;
  for (auto _ : state) {
    const int64_t before = allocations();
    stream.process(block);
    count += allocations() - before;
  }
  state.counters["allocations"] = double(count);
}

}  // namespace

void register_cases() {
  using benchmark::RegisterBenchmark;
  RegisterBenchmark("call beside kernel/16x16", call_over_kernel, cv::Size(16, 16));
  RegisterBenchmark("call beside kernel/160x120", call_over_kernel, cv::Size(160, 120));
  RegisterBenchmark("a row to a label", sensor_stream, "rce", 1)->Iterations(100'000);
  RegisterBenchmark("64 samples to a label", sensor_stream, "window ! features ! rce", 64)
      ->Iterations(100'000);
  RegisterBenchmark("100,000 VGA frames of BGR", long_video)
      ->Iterations(ResidentWatch::kFrames)
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace radial::bench
