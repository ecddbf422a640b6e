#include <doctest/doctest.h>

#include "tests/engine/toy_nodes.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

// What the line's log holds afterwards, which must be the same at every thread count.
std::string logged(std::string_view line, RunReport* last_report = nullptr) {
  std::vector<std::string> logs;
  for (const int threads : {1, 2, 7}) {
    std::string log;
    try {
      const RunReport report = Pipeline(toy_pipeline(line, &log), {.threads = threads}).run();
      if (last_report != nullptr) *last_report = report;
    } catch (const Error& error) {
      log += std::string("threw: ") + error.what();
    }
    logs.push_back(log);
    CHECK(log == logs[0]);
  }
  return logs[0];
}

TEST_CASE("packets reach a sink in order, and each item is flushed") {
  CHECK(logged("counter items=a,b ! adder amount=5 ! log") == "5 6 7 | 105 106 107 | done");
  std::string expected;
  for (int value = 0; value < 500; ++value) expected += std::to_string(value + 3) + ' ';
  CHECK(logged("counter packets=500 ! adder amount=1 ! adder amount=2 ! log") ==
        expected + "| done");
}

TEST_CASE("branches join within a step, and one that gives nothing stalls nothing") {
  CHECK(logged("counter name=c ! adder name=sum ! log  c. ! adder amount=10 ! sum.other") ==
        "10 12 14 | done");
  CHECK(logged("counter name=c ! adder name=sum ! log  c. ! adder mute=true ! sum.other") ==
        "0 1 2 | done");
  CHECK(logged("counter ! adder mute=true ! log") == "| done");
}

TEST_CASE("two sources join by item name") {
  RunReport report;
  CHECK(logged("counter items=a,b,c packets=1 ! adder name=sum ! log  counter items=c,a packets=1 "
               "! sum.other",
               &report) == "100 | failed| 200 | done");
  REQUIRE(report.failures.size() == 1);
  CHECK(report.failures[0].message ==
        "counter1: expected one item named 'b' to go with counter0's, found none");
}

TEST_CASE("a new format reaches each node before the first packet that has it") {
  CHECK(logged("counter items=a,b,c,d packets=2 widens=true ! adder ! adder ! log") ==
        "0 1 | 100 101 | 200 201 | 300 301 | done");
}

TEST_CASE("a bad item fails by name, and the others go on") {
  RunReport report;
  const std::string expected = "0 1 2 3 | 100 failed| 200 201 202 203 | done";
  CHECK(logged("counter items=a,b,c packets=4 bad=101 ! adder ! log") == expected);
  CHECK(logged("counter items=a,b,c packets=4 ! adder bad=101 ! log", &report) == expected);
  REQUIRE(report.failures.size() == 1);
  CHECK(report.failures[0].item == "b");
  CHECK(report.failures[0].message == "adder0: bad value");
  CHECK_FALSE(report.succeeded());
}

TEST_CASE("sinks commit nothing when every item failed") {
  CHECK(logged("counter bad=0 ! log").find("done") == std::string::npos);
}

TEST_CASE("any other error ends the run at that packet, and names the node") {
  CHECK(logged("counter packets=90 ! adder bad=2 fault=fatal ! log") ==
        "0 1 threw: adder0: broken");
  CHECK_HOLDS(logged("counter packets=90 ! adder bad=0 fault=foreign ! log"),
              "adder0: threw something");
}

TEST_CASE("a stop request ends the item, flushes it and finishes the sinks") {
  for (const int threads : {1, 3}) {
    for (const std::string live : {"false", "true"}) {
      std::atomic<bool> stop = false;
      std::string log;
      const Options options{
          .threads = threads, .progress = [&](const RunProgress&) { stop = true; }, .stop = &stop};
      const RunReport report =
          Pipeline(
              toy_pipeline("counter items=a,b packets=2000000000 live=" + live + " ! log", &log),
              options)
              .run();
      CHECK(log.starts_with("0 "));
      CHECK(log.ends_with(" | done"));
      CHECK(report.items == 1);
      CHECK(report.interrupted == (live == "false"));
    }
  }
}

struct SlowSink : Node {
  Input<Reals> in{this, "in", "Rows"};
  std::shared_ptr<std::atomic<int>> reads;
  int64_t most_ahead = 0;

  explicit SlowSink(std::shared_ptr<std::atomic<int>> read_count) : reads(std::move(read_count)) {}
  void process(Step& step) override {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    most_ahead = std::max(most_ahead, *reads - step.number());
  }
  void report(Report& report) const override { report.add("most_ahead", most_ahead); }
};

TEST_CASE("a source runs at most two packets a worker ahead of a slow sink") {
  const auto reads = std::make_shared<std::atomic<int>>();
  Description description;
  description.add<Counter>("counter", {{"packets", "100"}}, reads);
  description.add<SlowSink>("slow", {}, reads);
  description.link("counter0 ! slow0");
  const RunReport report = Pipeline(description, {.threads = 2}).run();
  CHECK(report.rows == 100);
  CHECK(report.node("slow0").number("most_ahead") <= 4);
}

// Its hardware drops the lowest bit from `wrong-from` on.
struct TwoFaced : Node {
  Input<Reals> in{this, "in", "Rows"};
  Output<Reals> out{this, "out", "The same rows"};
  BackendChoice backend{this};
  Param<int> wrong_from{this, "wrong-from", 1000, "Where the hardware goes wrong"};

  void process(Step& step) override {
    double& value = (step.write(out) = step.read(in)).values[0];
    if (backend.hardware() && value >= *wrong_from) value = int(value) & ~1;
  }
};

TEST_CASE("comparing the backends names the first difference, and passes when there is none") {
  std::string log;
  const auto compare = [&](const std::string& wrong_from) {
    Description description = toy_pipeline(
        "counter items=a,b packets=9 ! twofaced wrong-from=" + wrong_from + " ! log", &log);
    description.nodes[1].make = [] { return std::make_unique<TwoFaced>(); };
    return Pipeline(description, {.compare = true}).run();
  };
  CHECK(compare("1000").node("twofaced0@compare").number("compared") == 18);
  CHECK(message_of<Error>([&] { compare("104"); }) ==
        "twofaced0@compare: the backends differ in b, packet 5, at row 5: software gives 105, "
        "hardware gives 104");
  CHECK_HOLDS(message_of<UsageError>(
                  [] { return Pipeline(toy_pipeline("counter ! log"), {.compare = true}); }),
              "nothing to compare");
}

}  // namespace
}  // namespace radial::test
