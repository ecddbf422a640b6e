// Each input stage beside OpenCV's blur and Canny, on one thread; training; the chip's simulation.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <map>

#include "plugins/rbfnn/detect/detector.hpp"
#include "plugins/rbfnn/hardware/chip_detector.hpp"
#include "plugins/rbfnn/train/marks.hpp"
#include "plugins/rbfnn/train/trainer.hpp"
#include "tests/bench/rbfnn/photos.hpp"
#include "tests/bench/versus.hpp"

namespace radial::bench {
namespace {

using Frames = std::vector<cv::Mat>;

rbfnn_model train_on_samples(rbfnn_stage_id stage) {
  rbfnn::Examples examples(0);
  OpenCvCanny canny;
  for (const cv::Mat& photo : sample_photos()) {
    examples.add(view_of(photo), rbfnn::read_marks(image_of(canny(photo))));
  }
  rbfnn::SoftwareRules rules;
  rbfnn_model model =
      train(examples.all(), rbfnn::default_options(stage), rules, [](double) {}).model;
  model.binary = uint8_t{stage != RBFNN_PIXELS};
  return model;
}

const rbfnn_model& model_for(rbfnn_stage_id stage) {
  static std::map<rbfnn_stage_id, rbfnn_model> models;
  if (!models.contains(stage)) models[stage] = train_on_samples(stage);
  return models[stage];
}

/// Several, so that no branch predictor learns a small frame by heart.
Frames mosaics(cv::Size size) {
  Frames frames;
  for (size_t first = 0; first < (size.height < 1000 ? sample_photos().size() : 1); ++first) {
    frames.push_back(mosaic(size, first));
  }
  return frames;
}

/// Smooth, like a large sensor's picture: the kind on which Canny is fastest.
Frames enlarged(cv::Size size) {
  Frames frames(sample_photos().size());
  for (size_t i = 0; i < frames.size(); ++i) {
    cv::resize(sample_photos()[i], frames[i], size, 0, 0, cv::INTER_CUBIC);
  }
  return frames;
}

template <class Run>
void add_case(const std::string& name, Run run) {
  benchmark::RegisterBenchmark(name.c_str(), run)->MinTime(0.3)->Unit(benchmark::kMillisecond);
}

/// `targets` holds Radial to some SIMD targets; 0 allows all.
void add_pair(const std::string& name, rbfnn_stage_id stage, const Frames& frames,
              int64_t targets = 0) {
  add_case(name + "/radial", [=](benchmark::State& state) {
    const rbfnn::Detector detector(model_for(stage));
    rbfnn::Detector::Scratch scratch;
    cv::Mat out(frames[0].size(), CV_8U);
    hwy::SetSupportedTargetsForTest(targets);
    for (auto _ : state) {
      for (const cv::Mat& frame : frames)
        detector.detect(view_of(frame), {out.data, out.cols}, scratch);
    }
    hwy::SetSupportedTargetsForTest(0);
  });
  add_case(name + "/opencv", [=](benchmark::State& state) {
    OpenCvCanny canny;
    for (auto _ : state) {
      for (const cv::Mat& frame : frames) canny(frame);
    }
  });
}

void add_stage(const std::string& name, rbfnn_stage_id stage) {
  for (const cv::Size size : {cv::Size(320, 240), {641, 481}, {1920, 1080}, {3840, 2160}}) {
    add_pair(fmt::format("{} {}x{}", name, size.width, size.height), stage, mosaics(size));
  }
  add_pair(name + " 1920x1080 enlarged", stage, enlarged({1920, 1080}));
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0) {
    add_pair(name + " 320x240 held to AVX2", stage, mosaics({320, 240}), HWY_AVX2);
    add_pair(name + " 1920x1080 held to AVX2", stage, mosaics({1920, 1080}), HWY_AVX2);
  }
  add_case("train " + name + "/radial", [stage](benchmark::State& state) {
    for (auto _ : state) train_on_samples(stage);
  });
}

/// The paper's FPGA runs 51.835 million cycles a second.
void simulate_the_papers_chip(benchmark::State& state) {
  const cv::Mat frame = mosaic({320, 240});
  cv::Mat out(frame.size(), CV_8U);
  rbfnn::ChipUsage usage;
  rbfnn::ChipDetector chip(model_for(RBFNN_PIXELS), 1, false, usage);
  for (auto _ : state) chip.detect(view_of(frame), {out.data, out.cols});
  state.counters["cycles"] = {double(usage.cycles), benchmark::Counter::kIsRate};
}

}  // namespace

void register_cases() {
  cv::setNumThreads(1);
  add_stage("gradient", RBFNN_GRADIENT);
  add_stage("pixels", RBFNN_PIXELS);
  add_stage("context", RBFNN_CONTEXT);
  add_case("simulate the paper's chip/radial", simulate_the_papers_chip);
}

}  // namespace radial::bench
