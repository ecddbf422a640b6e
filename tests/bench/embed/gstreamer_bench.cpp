// radialfilter beside GStreamer's edgedetect in gst-launch-1.0, and a long stream through gstsrc
// and gstsink.
#include <fmt/core.h>

#include <radial/radial.hpp>

#include "tests/bench/embed/resident.hpp"
#include "tests/bench/rbfnn/photos.hpp"
#include "tests/bench/versus.hpp"
#include "tests/support/command.hpp"

namespace radial::bench {
namespace {

// A frame of photos, decoded once and repeated.
std::string still_video(const test::TempDir& folder, cv::Size size, const char* format,
                        int64_t frames) {
  cv::Mat colour;
  cv::cvtColor(mosaic(size), colour, cv::COLOR_GRAY2BGR);
  cv::imwrite(folder / "frame.png", colour);
  return fmt::format(
      "filesrc location={} ! pngdec ! videoconvert ! video/x-raw,format={} ! imagefreeze "
      "num-buffers={}",
      folder / "frame.png", format, frames);
}

// gst-launch-1.0's own clock runs from the first frame to the last, so start-up is left out.
void launch(benchmark::State& state, const char* format, const std::string& elements) {
  constexpr int kFrames = 120;
  const test::TempDir folder;
  const std::string command = fmt::format(
      "LC_ALL=C GST_PLUGIN_PATH='{}' gst-launch-1.0 {} ! videoconvert ! {} ! fakesink | "
      "awk -F: '/^Execution ended/ {{ print 60 * $2 + $3 }}'",
      test::build_path("lib/gstreamer-1.0").string(),
      still_video(folder, {1920, 1080}, format, kFrames + 1), elements);
  for (auto _ : state)
    state.SetIterationTime(std::stod(test::must_run(command, folder.path())) / kFrames);
}

void long_stream(benchmark::State& state) {
  const test::TempDir folder;
  auto pipeline = Pipeline::parse(fmt::format(
      "gstsrc pipeline='{}' ! rbfnn name=edges ! gstsink pipeline=fakesink  edges. ! appsink",
      still_video(folder, {640, 480}, "I420", ResidentWatch::kFrames)));
  ResidentWatch watch;
  pipeline.on_result([&](const Result& result) { watch.note(result.number()); });
  for (auto _ : state) {
    if (pipeline.run().rows != ResidentWatch::kFrames) state.SkipWithError("frames were lost");
  }
  watch.report(state);
}

void add_pair(const std::string& name, const char* format, const std::string& ending) {
  for (const auto& [contender, element] :
       {std::pair{"radial", "radialfilter pipeline=rbfnn"}, {"edgedetect", "edgedetect"}}) {
    benchmark::RegisterBenchmark(fmt::format("1080p {}/{}", name, contender).c_str(), launch,
                                 format, element + ending)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(3)
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace

void register_cases() {
  add_pair("RGB", "RGB", "");  // the only format that edgedetect takes
  add_pair("I420", "I420", "");
  add_pair("I420, and back to I420", "I420", " ! videoconvert ! video/x-raw,format=I420");
  benchmark::RegisterBenchmark("100,000 VGA frames, gstsrc to gstsink", long_stream)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
}

}  // namespace radial::bench
