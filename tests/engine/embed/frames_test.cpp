// Frames in and pictures out.
#include <doctest/doctest.h>

#include <future>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <radial/plugin.hpp>
#include <radial/radial.hpp>

#include "tests/engine/embed/host_settings.hpp"
#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

struct WholeTile : Node {
  Input<Image> in{this, "in", "A picture"};
  Output<Tiles> out{this, "out", "One tile"};

  void process(Step& step) override {
    Tiles& tiles = step.write(out);
    tiles.image = step.read(in);
    tiles.rects = tiles.areas = {{0, 0, tiles.image.width, tiles.image.height}};
    tiles.marks.resize(1);
  }
};

/// Notes where its frame lies, and throws at one that is 13 pixels wide.
struct Fussy : Node {
  explicit Fussy(const uint8_t** seen_at) : seen(seen_at) {}
  Input<Image> in{this, "in", "A picture"};
  Output<Image> out{this, "out", "The same"};
  const uint8_t** seen;

  void process(Step& step) override {
    *seen = step.read(in).pixels;
    if (step.read(in).width == 13) throw std::logic_error("unlucky");
    step.forward(in, out);
  }
};

template <class Middle, class... Arguments>
Pipeline around(Arguments... arguments) {
  Description description;
  description.add("appsrc");
  description.add<Middle>("middle", {}, arguments...);
  description.add("appsink");
  description.link("appsrc0 ! middle0 ! appsink0");
  return Pipeline(description);
}

TEST_CASE("a cv::Mat gives the edges that the command line gives for its file") {
  const TempDir folder;
  const cv::Mat frame = sample_photo("coffee");
  cv::imwrite(folder / "in.png", frame);
  must_run("radial launch imagesrc location=in.png ! rbfnn ! imagesink location=out.png",
           folder.path());

  auto edges = radial::Pipeline::parse("appsrc ! rbfnn ! appsink");
  cv::Mat map = edges.process(frame).image();

  CHECK(cv::countNonZero(map) > 1000);
  CHECK(same_pixels(map, cv::imread(folder / "out.png", cv::IMREAD_UNCHANGED)));
  SUBCASE("in any layout or depth") {
    cv::Mat other;
    for (const int code : {cv::COLOR_BGR2GRAY, cv::COLOR_BGR2BGRA}) {
      cv::cvtColor(frame, other, code);
      CHECK(same_pixels(edges.process(other).image(), map));
    }
    frame.convertTo(other, CV_16U, 4);  // 10 bits in 16
    CHECK(same_pixels(edges.process(other).image(), map));
  }
  SUBCASE("and a region gives those of its copy") {
    const cv::Mat region = frame({31, 17, 201, 99});
    CHECK(same_pixels(edges.process(region).image(), edges.process(region.clone()).image()));
  }
  SUBCASE("and a flat frame has none") {
    for (const cv::Size size : {cv::Size(1, 1), cv::Size(5, 3), cv::Size(67, 9)})
      CHECK(same_pixels(edges.process(cv::Mat::ones(size, CV_8U) * 90).image(),
                        cv::Mat::zeros(size, CV_8U)));
  }
}

TEST_CASE("neither the frame nor the result is copied") {
  const cv::Mat frame = noise_picture({64, 48}, CV_8UC3);
  const uint8_t* seen = nullptr;
  around<Fussy>(&seen).process(frame);
  CHECK(seen == frame.data);

  auto edges = Pipeline::parse("appsrc ! rbfnn ! appsink");
  const Result result = edges.process(frame);
  CHECK(result.image().data == result.pixels().pixels);
  const uint8_t* buffer = edges.process(frame).image().data;
  CHECK(buffer != result.pixels().pixels);
  CHECK(edges.process(frame).image().data == buffer);
}

TEST_CASE("pictures outlive later frames, their result and their pipeline") {
  std::vector<cv::Mat> kept;
  std::vector<cv::Mat> copies;
  {
    auto edges = Pipeline::parse("appsrc ! rbfnn ! appsink");
    for (int i = 0; i < 30; ++i) {
      kept.push_back(edges.process(noise_picture({40, 30}, CV_8U)).image()({2, 2, 30, 20}));
      copies.push_back(kept.back().clone());
    }
  }
  CHECK(std::ranges::equal(kept, copies, same_pixels));
  CHECK_FALSE(same_pixels(kept[0], kept[1]));
  kept[0].create(100, 100, CV_32F);
  CHECK(kept[0].total() == 10'000);
}

TEST_CASE("a result never points into the caller's frame") {
  auto passing = Pipeline::parse("appsrc ! identity ! appsink");
  auto tiling = around<WholeTile>();
  for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3}) {
    cv::Mat frame = noise_picture({20, 9}, type)({3, 1, 5, 3});
    const cv::Mat original = frame.clone();
    const std::vector results{passing.process(frame), passing.process(to_image(frame)),
                              tiling.process(frame)};
    frame.setTo(0);
    for (const Result& result : results) CHECK(same_pixels(result.image(), original));
  }
}

TEST_CASE("RGB comes out in OpenCV's order") {
  std::array<uint8_t, 3> red{255, 0, 0};
  const Image frame{
      .width = 1, .height = 1, .layout = Layout::rgb, .stride = 3, .pixels = red.data()};
  const cv::Mat mat = Pipeline::parse("appsrc ! appsink").process(frame).image();
  CHECK(mat.at<cv::Vec3b>(0, 0) == cv::Vec3b(0, 0, 255));
}

TEST_CASE("a bad frame throws, and the next one goes through") {
  const uint8_t* seen = nullptr;
  auto pipeline = around<Fussy>(&seen);
  const cv::Mat good = noise_picture({8, 8}, CV_8U);
  const auto refusal = [&](const auto& input) {
    const std::string message = message_of<Error>([&] { pipeline.process(input); });
    CHECK(same_pixels(pipeline.process(good).image(), good));
    return message;
  };
  CHECK_HOLDS(refusal(cv::Mat(13, 13, CV_8U)), "middle0: unlucky");
  CHECK_HOLDS(refusal(cv::Mat()), "an empty cv::Mat");
  CHECK_HOLDS(refusal(cv::Mat(4, 4, CV_32F)), "CV_32FC1");
  CHECK_HOLDS(refusal(cv::Mat(4, 4, CV_8UC2)), "CV_8UC2");
  CHECK_HOLDS(refusal(Image{.width = 8, .height = 8, .stride = 4, .pixels = good.data}), "stride");
  CHECK_HOLDS(refusal(Image{.width = 8, .height = 8, .stride = 8}), "null");
  CHECK_HOLDS(refusal(Image{.width = 100'000, .height = 100'000, .pixels = good.data}),
              "100000x100000");
  const std::vector<double> row{1, 2};
  CHECK_HOLDS(refusal(Samples{row, 2}), "expected image, found reals");
  CHECK_HOLDS(refusal(cv::Mat(13, 13, CV_8U)), "middle0: unlucky");
}

TEST_CASE("several appsinks are told apart by name") {
  auto both = Pipeline::parse(
      "appsrc name=s ! canny ! appsink name=edges  s. ! resize scale=0.5 ! appsink name=half");
  const Result result = both.process(noise_picture({40, 20}, CV_8UC3), {.start = 7, .duration = 3});
  CHECK(result.from("edges").image().size() == cv::Size(40, 20));
  CHECK(result.from("half").image().size() == cv::Size(20, 10));
  CHECK(result.time().start == 7);
  CHECK(result.labels().empty());
  CHECK_HOLDS(message_of<UsageError>([&] { result.from("halve"); }), "did you mean 'half'");
}

TEST_CASE("a stream's sinks write their files") {
  const TempDir folder;
  auto writer = Pipeline::parse("appsrc ! imagesink location='" + folder / "{frame}.png'");
  const cv::Mat frame = noise_picture({8, 8}, CV_8U);
  for (int i = 0; i < 3; ++i) CHECK(writer.process(frame).empty());
  CHECK(writer.finish().rows == 3);
  CHECK(same_pixels(cv::imread(folder / "000002.png", cv::IMREAD_UNCHANGED), frame));
  CHECK_HOLDS(message_of<UsageError>([&] { writer.process(frame); }), "finished");
}

TEST_CASE("a pipeline says which call drives it") {
  CHECK_HOLDS(message_of<UsageError>([] { Pipeline::parse("appsrc ! appsink").run(); }),
              "process()");
  CHECK_HOLDS(message_of<UsageError>(
                  [] { Pipeline::parse("testsrc ! appsink").process(cv::Mat::ones(2, 2, CV_8U)); }),
              "run()");

  auto pipeline = Pipeline::parse("appsrc ! appsink");
  pipeline.on_result([&](const Result& result) { pipeline.process(result.image()); });
  CHECK_HOLDS(message_of<UsageError>([&] { pipeline.process(cv::Mat::ones(2, 2, CV_8U)); }),
              "already running");
}

TEST_CASE("separate pipelines run on separate threads, and touch no setting of the program") {
  const auto before = host_settings();
  const cv::Mat frame = sample_photo("coins");
  const auto detect = [&] {
    auto edges = Pipeline::parse("appsrc ! resize scale=0.5 ! rbfnn ! appsink");
    cv::Mat map;
    for (int i = 0; i < 20; ++i) map = edges.process(frame).image();
    return map;
  };
  std::vector<std::future<cv::Mat>> maps;
  for (int i = 0; i < 4; ++i) maps.push_back(std::async(std::launch::async, detect));
  const cv::Mat expected = detect();
  for (auto& map : maps) CHECK(same_pixels(map.get(), expected));
  CHECK((host_settings() == before));
}

TEST_CASE("an edge model trains on frames in memory as on their files") {
  const TempDir folder;
  std::vector<Example> frames;
  for (const std::string name : {"cat", "coins"}) {
    const cv::Mat part = sample_photo(name)({60, 60, 120, 90});
    cv::imwrite(folder / (name + ".png"), part);
    frames.emplace_back(LabelledImage{to_image(part)});
  }
  const std::string rest = " name=i ! rbfnn name=n  i. ! canny ! n.target";
  train(with_examples(Description::parse("appsrc" + rest), frames), folder / "memory.yaml");
  train(Description::parse("imagesrc location='" + folder / "*.png'" + rest),
        folder / "files.yaml");
  CHECK(read_bytes(folder / "memory.yaml") == read_bytes(folder / "files.yaml"));
}

}  // namespace
}  // namespace radial::test
