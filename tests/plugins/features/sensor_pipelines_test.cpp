// digitize, window and features through the command line, as their users meet them.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <radial/pipeline.hpp>
#include <random>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace radial {
namespace {

using doctest::Contains;

struct Task {
  std::string pipeline;
  std::string source;  ///< reads the test data, whose location it leaves as {}
};

const Task kActivity{"activity", "tablesrc location='{}' label=activity"};
const Task kGestures{"gestures", "tablesrc location='{}' label-from=folder"};
const Task kSounds{"sounds", "wavsrc location='{}' label-from='{{}}_*'"};
const Task kPostures{"postures", "tablesrc location='{}' label=Class"};

RunReport train_ready(const Task& task, const std::string& model,
                      const std::vector<std::string>& settings = {}) {
  const auto file = test::source_path("pipelines/train-" + task.pipeline + ".yaml");
  return train(Description::load(file, settings), model, {.threads = 1});
}

RunReport evaluate(const Task& task, const std::string& model, const std::string& data,
                   const Options& options) {
  const std::string source = fmt::format(fmt::runtime(task.source), data);
  RunReport report =
      Pipeline::parse(source + " ! model location=" + model + " ! score", options).run();
  CHECK(report.succeeded());
  return report;
}

double accuracy(const RunReport& report) { return report.node("score0").number("accuracy"); }

/// A model of the synthetic activities, as model.yaml, beside their test recording, as test.csv.
struct ActivityModel {
  test::TempDir folder;

  ActivityModel() {
    train_ready(kActivity, folder / "model.yaml");
    folder.write("test.csv",
                 test::read_bytes(test::source_path("samples/activity/test/user5.csv")));
  }

  /// Classifies test.csv after an awk action has gone over its rows.
  test::Outcome run_edited(std::string_view action, std::string_view sink = "score") const {
    return test::shell(
        fmt::format("awk -F, -v OFS=, 'NR > 1 {{ {} }} 1' test.csv > edited.csv && radial launch "
                    "tablesrc location=edited.csv label=activity ! model location=model.yaml ! {}",
                    action, sink),
        folder.path());
  }

  RunReport run(std::string_view file, const Options& options = {}) const {
    return evaluate(kActivity, folder / "model.yaml", folder / file, options);
  }
};

TEST_CASE("each ready pipeline learns its samples, and the backends agree") {
  const test::TempDir folder;
  for (const auto& [task, data] : {std::pair{kActivity, "activity/test"},
                                   {kGestures, "gestures/test"},
                                   {kSounds, "whistles/test"},
                                   {kPostures, "postures/test.csv"}}) {
    const std::string location = test::source_path("samples") / data;
    INFO(location);
    train_ready(task, folder / "model.yaml");
    CHECK(accuracy(evaluate(task, folder / "model.yaml", location, {.compare = true})) >= 0.95);
  }
}

TEST_CASE("the defaults suit the input, with or without a digitize") {
  const test::TempDir folder;
  const auto model_of = [&](const std::string& line) {
    return test::must_run("radial train -o m.yaml " + line + " ! features && cat m.yaml",
                          folder.path());
  };
  const std::string motion = "tablesrc location=$SAMPLES/activity/train label=activity";
  CHECK(model_of(motion + " ! window") == model_of(motion + " ! digitize ! window"));
  CHECK(model_of(motion + " ! window").c_str() == Contains("kinds: statistics,correlations,bands"));
  CHECK(model_of(motion + " ! window").c_str() == Contains("bits: 16"));
  CHECK(model_of("wavsrc location=$SAMPLES/whistles/train ! window").c_str() ==
        Contains("kinds: cepstra"));
  CHECK(model_of("tablesrc location=$SAMPLES/postures/train.csv").c_str() ==
        Contains("kinds: points"));
  CHECK_THROWS_WITH(model_of(motion), Contains("put a window node first"));
  CHECK_THROWS_WITH(model_of(motion + " ! window size=9999"), Contains("larger than the input"));
  CHECK_THROWS_WITH(model_of(motion + " ! window size=9 seconds=1"), Contains("not both"));
}

TEST_CASE_FIXTURE(ActivityModel, "a recording at another rate is resampled, and the user is told") {
  const test::Outcome slower = run_edited("if (NR % 2) next");
  CHECK(slower.err.c_str() == Contains("resampling from 25 Hz to 50 Hz"));
  CHECK(run("edited.csv").node("model0/window").number("windows") ==
        run("test.csv").node("model0/window").number("windows"));
  CHECK(run_edited("$1 *= 50").status == 1);
}

TEST_CASE_FIXTURE(ActivityModel, "other units get a warning with the channel and both ranges") {
  CHECK(run_edited("").err.find("range") == std::string::npos);
  CHECK(run_edited("if (NR == 2000) $4 = 20").err.find("range") == std::string::npos);
  const std::string outside = run_edited("$4 *= 9.81").err;
  CHECK(outside.c_str() == Contains("far outside the trained range saturate: 'az' runs from"));
  CHECK(outside.c_str() == Contains(", trained on "));
  CHECK(run("edited.csv").node("model0/digitize").number("saturated") > 1000);
  CHECK(run_edited("$4 /= 9.81").err.c_str() == Contains("far inside the trained range: 'az'"));
}

TEST_CASE_FIXTURE(ActivityModel, "missing cells are counted, and change little") {
  run_edited(R"(if (NR == 100) $2 = "?"; if (NR == 1500) $3 = ""; if (NR == 2500) $4 = "NaN")");
  const RunReport report = run("edited.csv", {.compare = true});
  CHECK(report.node("model0/digitize").number("missing") == 3);
  CHECK(accuracy(report) == accuracy(run("test.csv")));
}

TEST_CASE_FIXTURE(ActivityModel, "a board's raw counts map onto the model") {
  const auto labels = [&](const std::string& source) {
    return test::must_run("radial launch tablesrc " + source +
                              " ! model location=model.yaml ! tablesink | cut -d, -f2-",
                          folder.path());
  };
  test::must_run(
      "cut -d, -f2-4 test.csv > real.csv; awk -F, -v OFS=, 'NR > 1 { print $3 * 1000, $1 * 1000, "
      "$2 * 1000 }' real.csv > counts.csv",
      folder.path());
  CHECK(labels("location=counts.csv columns=az,ax,ay rate=50 scale=0.001") ==
        labels("location=real.csv rate=50"));
}

TEST_CASE_FIXTURE(ActivityModel, "on hardware the report has the chain's latency and its limit") {
  const RunReport report = run("test.csv", {.backend = Backend::hardware});
  REQUIRE(report.chain());
  CHECK(report.chain()->limiting_node == "model0/features");
  CHECK(report.node("model0/window").hardware->cycles == 3000 * 3);
  CHECK(report.node("model0/digitize").hardware->latency_cycles == 1 + 3 * 17);
  CHECK(report.node("model0/digitize").number("overruns") == 0);

  const test::Outcome slow = test::shell(
      "radial launch --backend hardware --set model0/digitize.clock=0.002 --set "
      "model0/features.trace=f.vcd "
      "tablesrc location=test.csv ! model location=model.yaml ! nullsink && grep -c '^b' f.vcd",
      folder.path());
  CHECK(slow.err.c_str() == Contains("overran: a clock of 0.002 MHz cannot keep up with 50 Hz"));
  CHECK(std::stoi(slow.out) > 1000);
}

TEST_CASE_FIXTURE(ActivityModel, "changing a parameter in mid-stream loses no samples") {
  const auto windows = [&](bool meddle) {
    auto pipeline =
        Pipeline::parse("appsrc rate=100 ! model location=" + folder / "model.yaml" + " ! appsink");
    const std::vector<double> block(size_t{3} * 50, 0.5);
    size_t count = 0;
    for (int index = 0; index < 40; ++index) {
      if (meddle) pipeline.set("clock", 100 + index);
      count += pipeline.process(Samples{.values = block, .channels = 3}).labels().size();
    }
    return count + pipeline.flush().labels().size();
  };
  CHECK(windows(false) == 14);
  CHECK(windows(true) == 14);
}

TEST_CASE("windows that mix labels are not trained on, and the user is told") {
  const test::Outcome outcome = test::shell(
      "radial train -o m.yaml tablesrc location=$SAMPLES/activity/train label=activity ! window "
      "whole=true ! features ! rce",
      test::TempDir().path());
  CHECK(outcome.status == 1);
  CHECK(outcome.err.c_str() == Contains("the label changes within 4 of 4 windows"));
}

TEST_CASE("stillness is unknown to a model of three gestures") {
  const test::TempDir folder;
  train_ready(kGestures, folder / "model.yaml");
  std::mt19937 random;
  std::normal_distribution noise(0.0, 0.03);
  std::string still = "time,ax,ay,az\n";
  for (int row = 0; row < 250; ++row) {
    still +=
        fmt::format("{},{},{},{}\n", row / 62.5, noise(random), noise(random), 9.8 + noise(random));
  }
  folder.write("still.csv", still);
  CHECK(test::must_run("radial launch tablesrc location=still.csv ! model location=model.yaml ! "
                       "tablesink | grep -c unknown",
                       folder.path()) == "5\n");
}

TEST_CASE("overlapping windows of randomly labelled recordings validate at about chance") {
  const test::TempDir folder;
  std::mt19937 random;
  std::normal_distribution normal;
  for (int recording = 0; recording < 40; ++recording) {
    const std::array offsets{normal(random), normal(random), normal(random)};
    std::string text = "ax,ay,az\n";
    for (int row = 0; row < 300; ++row) {
      for (const double offset : offsets)
        text += fmt::format("{:.3f},", offset + normal(random) / 20);
      text.back() = '\n';
    }
    folder.write(fmt::format("data/{}/{}.csv", recording % 2, recording), text);
  }
  const RunReport report =
      train(Description::parse("tablesrc label-from=folder location=" + folder / "data" +
                               " ! window size=128 hop=8 ! features ! rce"),
            folder / "model.yaml");
  CHECK(report.node("rce0").number("validated_accuracy") < 0.75);
}

TEST_SUITE("data") {
  void check_target(const Task& task, std::vector<std::string> settings,
                    const std::string& train_data, const std::string& test_data, double target) {
    constexpr int kSeeds = 5;
    const test::TempDir folder;
    const std::string model = folder / "model.yaml";
    settings.push_back("data=" + test::data_path(train_data).string());
    double sum = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      settings.push_back(fmt::format("classifier.seed={}", seed));
      CHECK(train_ready(task, model, settings).node("classifier").number("neurons") <= 128);
      sum += accuracy(evaluate(task, model, test::data_path(test_data), {.compare = seed == 1}));
      settings.pop_back();
    }
    MESSAGE(train_data, ": ", 100 * sum / kSeeds, "%");
    CHECK(sum / kSeeds >= target);
  }

  TEST_CASE("activity of new users") {
    check_target(kActivity, {}, "activity/train", "activity/test", 0.93);
  }

  TEST_CASE("gestures") {
    check_target({"gestures", "tablesrc location='{}'"}, {"labels=name"}, "gestures/train",
                 "gestures/test", 0.98);
  }

  TEST_CASE("spoken digits") {
    check_target(kSounds, {}, "spoken-digits/*_[5-9].wav", "spoken-digits/*_[0-4].wav", 0.95);
  }

  TEST_CASE("postures") {
    check_target(kPostures, {}, "postures/train.csv", "postures/test.csv", 0.993);
  }
}

}  // namespace
}  // namespace radial
