// The main jobs through the command line, on samples/ and on the public data sets.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

struct Workplace {
  std::string run(const std::string& script) const { return must_run(script, folder.path()); }
  Outcome attempt(const std::string& script) const { return shell(script, folder.path()); }
  nlohmann::json reported_nodes() const {
    return nlohmann::json::parse(read_bytes(folder / "r.json")).at("nodes");
  }

  // Each way of running `line` must write the bytes that one software thread does.
  void check_same_bytes(const std::string& line, const std::string& output) const {
    run("radial launch --threads 1 " + line + "; mv " + output + " expected");
    for (const std::string way : {"--threads 2", "--backend hardware", "--compare"}) {
      INFO(way);
      CHECK(attempt("radial launch " + way + " " + line + "; diff -r expected " + output +
                    "; rm -r " + output)
                .status == 0);
    }
  }

  void check_table(const std::string& data, const std::string& label, double least_accuracy) const {
    run("radial train -o m.yaml tablesrc location=" + data + "/train.csv label=" + label +
        " ! rce neurons=128");
    run("radial launch --report r.json tablesrc location=" + data + "/test.csv label=" + label +
        " ! model location=m.yaml ! score");
    CHECK(reported_nodes()["score0"]["accuracy"] >= least_accuracy);
    CHECK(reported_nodes()["model0/rce0"]["neurons"] <= 128);
    check_same_bytes("tablesrc location=" + data +
                         "/test.csv ! model location=m.yaml ! tablesink location=out.csv",
                     "out.csv");
  }

  void check_recordings(const std::string& data, double least_accuracy) const {
    run("radial train -o m.yaml tablesrc location=" + data +
        "/'train/*.csv' label=activity ! digitize ! window size=128 hop=64 ! features ! rce");
    const std::string classify =
        "tablesrc location=" + data + "/'test/*.csv' label=activity ! model location=m.yaml";
    run("radial launch --backend hardware --report r.json " + classify + " ! score");
    CHECK(reported_nodes()["score0"]["accuracy"] >= least_accuracy);
    for (const std::string node : {"digitize0", "window0", "features0", "rce0"}) {
      CHECK(reported_nodes()["model0/" + node]["backend"] == "hardware");
      CHECK(reported_nodes()["model0/" + node]["cycles"] > 0);
    }
    CHECK(reported_nodes()["tablesrc0"]["backend"] == "host");
    check_same_bytes(classify + " ! tablesink location=out.csv", "out.csv");
  }

  TempDir folder;
};

TEST_CASE_FIXTURE(Workplace, "a table becomes labels, the same on every backend") {
  check_table("\"$SAMPLES\"/digits", "digit", 0.93);
}

TEST_CASE_FIXTURE(Workplace, "a few outliers in an ordinary table draw no warning") {
  run("radial train -o m.yaml tablesrc location=\"$SAMPLES\"/digits/train.csv label=digit ! rce "
      "learner=dda");
  CHECK(attempt("radial launch tablesrc location=\"$SAMPLES\"/digits/test.csv ! model "
                "location=m.yaml ! nullsink")
            .err.empty());
}

TEST_CASE_FIXTURE(Workplace, "recordings become labels, the same on every backend") {
  check_recordings("\"$SAMPLES\"/activity", 0.95);
}

TEST_CASE_FIXTURE(Workplace, "photos become edge maps, the same on every backend") {
  run("radial train -o m.yaml imagesrc location=\"$SAMPLES/photos/c*.jpg\" name=i ! rbfnn name=n  "
      "i. ! canny blur=0 low=100 high=200 ! n.target");
  run("radial launch --report r.json imagesrc location=\"$SAMPLES/photos/[!c]*\" name=i ! model "
      "location=m.yaml ! score name=s"
      "  i. ! canny blur=0 low=100 high=200 ! s.target");
  CHECK(reported_nodes()["s"]["f1"] >= 0.98);
  check_same_bytes(
      "imagesrc location=\"$SAMPLES/photos/co*\" ! resize width=161 ! model location=m.yaml ! "
      "imagesink location='out/{stem}.png'",
      "out");
}

TEST_CASE_FIXTURE(
    Workplace, "the exit status tells done, failed and bad usage apart, with messages on stderr") {
  const std::pair<const char*, int> cases[] = {
      {"radial --help >/dev/null", 0},
      {"radial launch testsrc packets=1000 ! identity ! nullsink", 0},
      {"radial launch testsrc packets=0 ! nullsink", 0},
      {"radial launch imagesrc location=absent.jpg ! nullsink", 1},
      {"radial inspect >/dev/full", 1},
      {"radial", 2},
      {"radial lanuch testsrc", 2},
      {"radial launch --threads 0 testsrc ! nullsink", 2},
      {"radial launch testsrc ! identity backend=hardware ! nullsink", 2},
      {"radial train testsrc ! rce", 2},
      {"radial run absent.yaml", 2},
  };
  for (const auto& entry : cases) {
    INFO(std::string(entry.first));
    const Outcome outcome = attempt(entry.first);
    CHECK(outcome.status == entry.second);
    CHECK(outcome.out.empty());
    CHECK(outcome.err.empty() == (entry.second == 0));
  }
}

TEST_CASE_FIXTURE(Workplace, "Ctrl-C stops a run cleanly, with whole rows written") {
  const Outcome outcome = attempt(
      "set -m; mkfifo rows; radial launch testsrc packets=1e12 ! tablesink >rows &\n"
      "{ read -r; kill -INT $!; tail -n 1; } <rows; wait $!");
  CHECK(outcome.status == 1);
  CHECK_HOLDS(outcome.err, "interrupted");
  CHECK_HOLDS(outcome.out, "class");
  CHECK(outcome.out.ends_with('\n'));
}

TEST_SUITE("data") {
  TEST_CASE_FIXTURE(Workplace, "gas") { check_table("\"$RADIAL_DATA_DIR\"/gas", "gas", 0.99); }
  TEST_CASE_FIXTURE(Workplace, "activity") {
    check_recordings("\"$RADIAL_DATA_DIR\"/activity", 0.9);
  }
  TEST_CASE_FIXTURE(Workplace, "wang") {
    check_same_bytes(
        "imagesrc location=\"$RADIAL_DATA_DIR/wang/test/*-43[01].jpg\" ! rbfnn ! imagesink "
        "location=out/",
        "out");
  }
}

}  // namespace
}  // namespace radial::test
