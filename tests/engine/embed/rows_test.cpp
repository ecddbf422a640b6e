// Rows in and labels out.
#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "tests/engine/embed/tables.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

std::vector<Label> labels_from_file(int threads) {
  auto pipeline = Pipeline::parse("tablesrc location='" +
                                      source_path("samples/activity/test/user5.csv").string() +
                                      "' ! " + activity_model() + " ! appsink",
                                  {.threads = threads});
  std::vector<Label> all;
  pipeline.on_result([&](const Result& result) {
    for (const Label& label : result.labels()) all.push_back(label);
  });
  pipeline.run();
  return all;
}

TEST_CASE("blocks of any size give the labels and times of the file") {
  const LoadedTable table("activity/test/user5.csv", "activity");
  const std::vector<Label> expected = labels_from_file(1);
  REQUIRE(expected.size() == (3000 - 64) / 32 + 1);
  CHECK(names_of(labels_from_file(3)) == names_of(expected));

  auto stream = Pipeline::parse("appsrc ! " + activity_model() + " ! appsink");
  std::minstd_rand random(1);
  for (const size_t largest : {1, 50, 3000}) {
    std::vector<Label> found;
    for (size_t row = 0, count = 0; row < 3000; row += count) {
      count = std::min(3000 - row, random() % (largest + 1));
      for (const Label& label : stream.process(table.rows(row, count)).labels())
        found.push_back(label);
    }
    CHECK(stream.flush().empty());
    REQUIRE(names_of(found) == names_of(expected));
    CHECK(found.back().distance == expected.back().distance);
    CHECK(found.back().index == expected.back().index);
    CHECK(*found.back().time == doctest::Approx(*expected.back().time));
  }
}

TEST_CASE("no window spans a gap or two recordings, and a refused block costs none") {
  const LoadedTable table("activity/test/user5.csv", "activity");
  auto stream = Pipeline::parse("appsrc ! " + activity_model() + " ! appsink");
  CHECK(stream.process(table.rows(0, 60)).empty());
  SUBCASE("a gap") {
    CHECK(stream.process(Samples{.values = table.rows(60, 60), .time = 100, .gap = true}).empty());
    const Label label = stream.process(table.rows(120, 4)).labels().at(0);
    CHECK(label.index == 60);
    CHECK(label.time == 100);
  }
  SUBCASE("a flush") {
    stream.flush();
    CHECK(stream.process(table.rows(60, 60)).empty());
  }
  SUBCASE("half a row") {
    CHECK_HOLDS(message_of<InputError>([&] {
                  stream.process(std::vector{1.0, 2.0});
                }),
                "appsrc0: expected whole rows of 3 values, found 2");
    CHECK(stream.process(table.rows(60, 4)).labels().size() == 1);
  }
  SUBCASE("rows of another width") {
    CHECK_HOLDS(message_of<InputError>([&] {
                  stream.process(Samples{table.rows(0, 2), 2});
                }),
                "expected 3 channels, found 2");
    CHECK(stream.process(table.rows(0, 64)).labels().size() == 1);
  }
}

TEST_CASE("named columns are bound by name, and any type of number will do") {
  const LoadedTable table("activity/test/user5.csv", "activity");
  const std::vector<float> floats(table.values.begin(), table.values.begin() + 64 * 3);
  std::vector<double> turned;
  for (size_t i = 0; i < floats.size(); i += 3)
    turned.insert(turned.end(), {floats[i + 2], floats[i], floats[i + 1]});
  const auto features = [](const std::string& source, const auto& values) {
    return Pipeline::parse(source + " ! " + activity_model() + " ! appsink")
        .process(values)
        .labels()
        .at(0)
        .novelty;
  };
  CHECK(features("appsrc columns=AZ,ax,ay", turned) == features("appsrc", floats));
  CHECK(features("appsrc", turned) != features("appsrc", floats));

  const std::array<int16_t, 2> counts{-7, 300};
  const Result result = Pipeline::parse("appsrc columns=a,b ! appsink").process(counts);
  CHECK(result.find<Reals>()->values == std::vector{-7.0, 300.0});
  CHECK(result.format().channels[1].name == "b");
}

TEST_CASE("a classifier trains on rows in memory as on their file") {
  const TempDir folder;
  const LoadedTable known("gas/train.csv", "gas");
  const LoadedTable unseen("gas/test.csv", "gas");
  const std::vector<Example> examples{
      Samples{.values = known.values, .channels = 16, .labels = known.labels}};
  train(with_examples(Description::parse("appsrc ! rce neurons=16"), examples),
        folder / "memory.yaml");
  train(Description::parse("tablesrc location='" + source_path("samples/gas/train.csv").string() +
                           "' label=gas ! rce neurons=16"),
        folder / "file.yaml");

  const auto classify = [&](const std::string& model) {
    return Pipeline::parse("appsrc ! model top=2 location='" + folder / model + "' ! appsink")
        .process(unseen.values)
        .labels();
  };
  const std::vector<Label> labels = classify("memory.yaml");
  CHECK(names_of(labels) == names_of(classify("file.yaml")));
  CHECK(std::inner_product(labels.begin(), labels.end(), unseen.labels.begin(), 0, std::plus(),
                           [](const Label& label, const std::string& truth) {
                             return label.name == truth;
                           }) > 270);
  CHECK(labels[0].candidates.size() == 2);
  CHECK_FALSE(labels[0].time);
}

TEST_CASE("a signal in memory gets its digitize as one in a file does") {
  const LoadedTable table("activity/test/user5.csv", "activity");
  const std::vector<Example> examples{
      Samples{.values = table.values, .channels = 3, .labels = table.labels}};
  const TempDir folder;
  const auto trained = [&](const std::string& adc) {
    const std::string line = "appsrc rate=50 ! " + adc + "window ! features ! rce learner=tr";
    train(with_examples(Description::parse(line), examples), folder / "model.yaml");
    return read_bytes(folder / "model.yaml");
  };
  CHECK(trained("") == trained("digitize ! "));
}

TEST_CASE("a handler can stop a run, and what it throws ends it") {
  for (const int threads : {1, 3}) {
    auto endless = Pipeline::parse("testsrc packets=1e15 ! appsink", {.threads = threads});
    int64_t seen = 0;
    endless.on_result([&](const Result& result) {
      CHECK(result.number() == seen++);
      if (seen == 100) endless.stop();
    });
    const RunReport report = endless.run();
    CHECK(report.rows == seen * 32);

    auto failing = Pipeline::parse("testsrc packets=1e15 ! appsink", {.threads = threads});
    failing.on_result([](const Result&) { throw std::domain_error("enough"); });
    CHECK(message_of<std::domain_error>([&] { failing.run(); }) == "enough");
  }
}

}  // namespace
}  // namespace radial::test
