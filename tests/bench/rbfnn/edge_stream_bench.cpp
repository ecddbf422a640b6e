// The shipped model through the engine: colour frames from a program, and a stream on two threads.
#include <radial/radial.hpp>
#include <radial/source.hpp>
#include <radial/step.hpp>

#include "tests/bench/rbfnn/photos.hpp"
#include "tests/bench/versus.hpp"

namespace radial::bench {
namespace {

const cv::Size kFullHd(1920, 1080);
constexpr int kStreamFrames = 100;

class RepeatedFrame final : public Source {
 public:
  explicit RepeatedFrame(cv::Mat grey) : grey_(std::move(grey)) {}

  bool read(Step& step) override {
    out_.set_format({});
    step.write(out_) = image_of(grey_);
    return step.number() + 1 < kStreamFrames;
  }

 private:
  Output<Image> out_{this, "out", "The frame"};
  cv::Mat grey_;
};

void stream(benchmark::State& state, const std::string& node, int threads) {
  Description description;
  const std::string source = description.add<RepeatedFrame>("frames", {}, mosaic(kFullHd));
  const std::string detector = description.add(node);
  description.link(source + " ! " + detector + " ! " + description.add("nullsink"));
  for (auto _ : state) Pipeline(description, {.threads = threads}).run();
}

cv::Mat colour_frame() {
  cv::Mat frame;
  cv::cvtColor(mosaic(kFullHd), frame, cv::COLOR_GRAY2BGR);
  return frame;
}

void embedded_radial(benchmark::State& state) {
  const cv::Mat frame = colour_frame();
  Pipeline edges = Pipeline::parse("appsrc ! rbfnn ! appsink");
  for (auto _ : state) edges.process(frame);
}

void embedded_opencv(benchmark::State& state) {
  const cv::Mat frame = colour_frame();
  OpenCvCanny canny;
  cv::Mat grey;
  for (auto _ : state) {
    cv::cvtColor(frame, grey, cv::COLOR_BGR2GRAY);
    canny(grey);
  }
}

void add_stream(const std::string& contender, const std::string& node, int threads) {
  benchmark::RegisterBenchmark(("100 frames of 1080p, two threads/" + contender).c_str(), stream,
                               node, threads)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

void register_cases() {
  cv::setNumThreads(1);  // each of the engine's workers has a frame of its own
  benchmark::RegisterBenchmark("a BGR cv::Mat of 1080p/radial", embedded_radial);
  benchmark::RegisterBenchmark("a BGR cv::Mat of 1080p/opencv", embedded_opencv);
  add_stream("radial", "rbfnn", 2);
  add_stream("radial on one thread", "rbfnn", 1);
  add_stream("opencv", "canny", 2);
}

}  // namespace radial::bench
