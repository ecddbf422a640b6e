#include <opencv2/imgcodecs.hpp>

#include "tests/plugins/rbfnn/edge_runs.hpp"
#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"

namespace radial::rbfnn::test {
namespace {

using radial::test::must_run;
using radial::test::read_bytes;

const std::string kAllPhotos = source_path("samples/photos");

TEST_CASE("pipelines/train-edges.yaml makes the shipped model") {
  const TempDir folder;
  must_run("radial train -o edges.yaml \"$PIPELINES/train-edges.yaml\"", folder.path());
  CHECK(read_bytes(folder / "edges.yaml") ==
        read_bytes(source_path("plugins/rbfnn/shipped_model.yaml")));
}

TEST_CASE("the shipped model copies Canny on photos that it has not seen") {
  CHECK(score_edges(source_path("samples/textures"), "rbfnn", "canny").number("f1") >= 0.99);
}

TEST_CASE("sensitivity divides Canny's thresholds") {
  CHECK(score_edges(kAllPhotos, "rbfnn sensitivity=2", "canny low=25 high=50").number("f1") >=
        0.98);
  CHECK(score_edges(kAllPhotos, "rbfnn sensitivity=0.5", "canny low=100 high=200").number("f1") >=
        0.98);
}

TEST_CASE("a flat image has no edges, and invert makes the page white") {
  Pipeline edges = Pipeline::parse("appsrc ! rbfnn ! appsink");
  for (const cv::Size size : {cv::Size(1, 1), {5, 3}, {67, 31}}) {
    CHECK(cv::countNonZero(edges.process(cv::Mat(size, CV_8UC3, {200, 90, 30})).image()) == 0);
  }
  edges.set("rbfnn0.invert", "true");
  CHECK(cv::mean(edges.process(cv::Mat(4, 9, CV_8U, 255)).image())[0] == 255);
}

TEST_CASE("strength is graded, and highest on the binary edges") {
  const cv::Mat photo = cv::imread(source_path("samples/photos/coins.jpg"));
  const cv::Mat edges = Pipeline::parse("appsrc ! rbfnn ! appsink").process(photo).image();
  const cv::Mat strength =
      Pipeline::parse("appsrc ! rbfnn output=strength ! appsink").process(photo).image();
  CHECK(cv::countNonZero((strength > 20) & (strength < 150)) > 1000);
  CHECK(cv::mean(strength, edges)[0] > 10 * cv::mean(strength, ~edges)[0]);
}

TEST_CASE("64 lanes hold VGA at 30 frames a second, at the paper's clock") {
  const RunReport run =
      Pipeline::parse(images(source_path("samples/photos/pagoda.jpg")) +
                          " ! resize width=640 height=480 ! rbfnn lanes=64 ! nullsink",
                      {.backend = Backend::hardware})
          .run();
  const NodeReport& chip = run.node("rbfnn0");
  CHECK(chip.number("frames_per_second") >= 30);
  CHECK(chip.number("windows_scored") == 640 * 480);
  CHECK(chip.number("hysteresis_cycles") >= 2 * 480);
  CHECK(chip.number("frame_memory_bytes") == 640 * 480 / 4);
}

TEST_CASE("skipping saves cycles, and --compare finds no difference") {
  const auto cycles = [](const std::string& settings) {
    const std::string line =
        images(source_path("samples/photos/coins.jpg")) + " ! rbfnn " + settings + " ! nullsink";
    CHECK(Pipeline::parse(line, {.compare = true}).run().succeeded());
    return Pipeline::parse(line, {.backend = Backend::hardware})
        .run()
        .node("rbfnn0")
        .hardware->cycles;
  };
  CHECK(cycles("skip=true") < cycles("skip=false") / 2);
}

TEST_CASE("a frame length that is no power of two is refused") {
  const TempDir folder;
  CHECK_HOLDS(radial::test::message_of<UsageError>(
                  [&] { train_edges(folder / "m.yaml", kAllPhotos, "tf=100", "canny"); }),
              "tf: expected 16, 32, 64, 128 or 256, found 100");
}

}  // namespace
}  // namespace radial::rbfnn::test
