// Parameters and models that change while a pipeline runs.
#include <doctest/doctest.h>

#include <cmath>
#include <future>

#include "tests/engine/embed/tables.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

// Three axes that swing harder than in any of the model's activities.
std::vector<double> shaking(int rows, double phase) {
  std::vector<double> values;
  for (int i = 0; i < 3 * rows; ++i) values.push_back(1.5 * std::sin(phase + 0.65 * i));
  return values;
}

TEST_CASE("a parameter changes from the next frame on") {
  const cv::Mat frame = sample_photo("cat")({100, 60, 96, 64});
  auto edges = Pipeline::parse("appsrc ! rbfnn ! appsink");
  const cv::Mat usual = edges.process(frame).image();
  edges.set("rbfnn0.sensitivity", 2.5);
  const cv::Mat keen = edges.process(frame).image();
  CHECK(edges.get("sensitivity") == "2.5");
  CHECK_FALSE(same_pixels(keen, usual));
  CHECK(same_pixels(
      keen, Pipeline::parse("appsrc ! rbfnn sensitivity=2.5 ! appsink").process(frame).image()));

  edges.set("backend", "hardware");
  CHECK(same_pixels(edges.process(frame).image(), keen));
  CHECK(edges.report().node("rbfnn0").hardware->cycles > 96 * 64);
}

TEST_CASE("a bad value is refused, and the old one stays") {
  const cv::Mat frame = sample_photo("cat");
  auto pipeline = Pipeline::parse("appsrc ! resize scale=0.5 ! canny ! rbfnn ! appsink");
  const cv::Mat before = pipeline.process(frame).image();
  const auto refusal = [&](const char* parameter, const char* value) {
    const std::string message = message_of<UsageError>([&] { pipeline.set(parameter, value); });
    CHECK(same_pixels(pipeline.process(frame).image(), before));
    return message;
  };
  CHECK_HOLDS(refusal("canny0.low", "much"), "expected a number from 0 to 2040, found 'much'");
  CHECK_HOLDS(refusal("canny0.low", "500"), "expected low <= high");
  CHECK_HOLDS(refusal("resize0.width", "10"), "expected either scale=");
  CHECK_HOLDS(refusal("rbfnn0.tf", "64"), "the model was trained with tf=256");
  CHECK_HOLDS(refusal("canny0.lo", "1"), "did you mean 'low'");
  CHECK_HOLDS(refusal("cany0.low", "1"), "did you mean 'canny0'");
  CHECK(pipeline.get("canny0.low") == "50");
  CHECK_FALSE(pipeline.get("resize0.width"));
}

TEST_CASE("a change to the classifier leaves half a window where it is") {
  const std::vector<double> rows = shaking(32, 0);
  auto stream = Pipeline::parse("appsrc ! " + activity_model() + " ! appsink");
  CHECK(stream.process(rows).empty());
  stream.set("model0/rce0.top", 2);
  CHECK(stream.process(rows).labels().at(0).candidates.size() == 2);
  stream.set("model0.top", 3);
  CHECK(stream.process(rows).labels().at(0).candidates.size() == 3);
}

TEST_CASE("the sensor hardware takes a new size in mid-stream") {
  const std::vector<double> rows = shaking(64, 0);
  auto resized = Pipeline::parse("appsrc ! " + activity_model() + " backend=hardware ! appsink");
  auto built = Pipeline::parse("appsrc ! " + activity_model() +
                               " backend=hardware lanes=2 fifo=4 ! appsink");
  resized.process(rows);
  resized.set("lanes", 2);
  resized.set("fifo", 4);
  resized.process(rows);
  built.process(rows);
  CHECK(resized.report().chain()->gates == built.report().chain()->gates);
  CHECK(resized.report().chain()->memory_bytes == built.report().chain()->memory_bytes);
}

TEST_CASE("a class is taught to a running stream, and saved") {
  const TempDir folder;
  const LoadedTable old("activity/test/user5.csv", "activity");
  const std::vector<double> lesson = shaking(640, 0);
  const std::vector<double> later = shaking(64, 1);
  auto stream = Pipeline::parse("appsrc ! " + activity_model() + " ! appsink");
  const auto classify = [](Pipeline& pipeline, std::span<const double> rows) {
    pipeline.flush();
    return pipeline.process(rows).labels();
  };
  CHECK(classify(stream, later).at(0).status == Status::unknown);
  const std::string first = classify(stream, old.rows(0, 64)).at(0).name;

  CHECK_HOLDS(message_of<Error>([&] { stream.teach(Samples{lesson}); }), "no row has a label");
  stream.teach(Samples{.values = lesson, .label = "shaking"});
  CHECK(classify(stream, later).at(0).name == "shaking");
  CHECK(classify(stream, old.rows(0, 64)).at(0).name == first);

  stream.save(folder / "more.yaml");
  CHECK_HOLDS(describe_model(folder / "more.yaml"), "shaking");
  auto reopened = Pipeline::parse("appsrc ! model location='" + folder / "more.yaml' ! appsink");
  CHECK(classify(reopened, later).at(0).distance == classify(stream, later).at(0).distance);
  CHECK(names_of(classify(reopened, old.values)) == names_of(classify(stream, old.values)));
}

TEST_CASE("a model saved untouched is the model that was loaded") {
  const TempDir folder;
  Pipeline::parse("appsrc ! identity ! " + activity_model() + " ! appsink").save(folder / "a.yaml");
  const std::string original = Description::parse(activity_model()).nodes[0].settings[0].value;
  CHECK(read_bytes(folder / "a.yaml") == read_bytes(original));

  auto edges = Pipeline::parse("appsrc ! rbfnn sensitivity=2 ! appsink");
  edges.save(folder / "edges.yaml");
  CHECK(Pipeline::parse("appsrc ! model location='" + folder / "edges.yaml' ! appsink")
            .get("sensitivity") == "2");
  CHECK_HOLDS(message_of<UsageError>([&] { edges.teach(cv::Mat::ones(9, 9, CV_8U), "x"); }),
              "rbfnn0 cannot be taught");
}

TEST_CASE("another thread changes and teaches a pipeline that runs on several workers") {
  const TempDir folder;
  train(Description::parse("testsrc ! window size=64 ! features ! rce"), folder / "m.yaml");
  auto pipeline = Pipeline::parse(
      "testsrc packets=1e15 ! model location='" + folder / "m.yaml' ! appsink", {.threads = 3});
  pipeline.set("testsrc0.rows", 48);
  int64_t next_index = 0;
  std::promise<void> started;
  pipeline.on_result([&](const Result& result) {
    if (next_index == 0) started.set_value();
    for (const Label& label : result.labels())
      CHECK(label.index == std::exchange(next_index, next_index + 32));
    if (std::ranges::count(result.format().classes, Symbol("shaking")) > 0) pipeline.stop();
  });
  auto run = std::async(std::launch::async, [&] { return pipeline.run(); });
  started.get_future().wait();

  for (int i = 0; i < 20; ++i)
    pipeline.set("model0/rce0.backend", i % 2 == 0 ? "hardware" : "software");
  CHECK_HOLDS(message_of<UsageError>([&] { pipeline.set("testsrc0.rows", 1); }), "has started");
  const std::vector<double> lesson = shaking(320, 0);
  pipeline.teach(Samples{.values = lesson, .label = "shaking"});
  CHECK(run.get().failures.empty());
}

}  // namespace
}  // namespace radial::test
