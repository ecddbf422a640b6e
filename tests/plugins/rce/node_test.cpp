#include <doctest/doctest.h>
#include <fmt/core.h>

#include <radial/pipeline.hpp>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

constexpr std::string_view kDigits = "tablesrc location=$SAMPLES/digits/train.csv label=digit";
constexpr std::string_view kThreeClasses =
    "x,y,kind\n1,1,007\n2,1,007\n9,9,\"a,b\"\n8,9,\"a,b\"\n1,9,Größe\n2,8,Größe\n";

TEST_CASE("training prints its result, and both backends give the model's answers") {
  const TempDir dir;
  const Outcome training =
      shell(fmt::format("radial train -o m.yaml {} ! rce", kDigits), dir.path());
  CHECK_HOLDS(training.out + training.err, "validated accuracy 9");
  CHECK_HOLDS(training.out + training.err, " taken for ");
  CHECK_HOLDS(training.out + training.err, " neurons x ");

  const auto description = Description::parse(
      fmt::format("tablesrc location='{}' label=digit ! model location='{}' top=3 ! score",
                  source_path("samples/digits/test.csv").string(), dir / "m.yaml"));
  CHECK(Pipeline(description, {.compare = true}).run().node("score0").number("accuracy") > 0.94);

  const NodeReport rce =
      Pipeline(description, {.backend = Backend::hardware}).run().node("model0/rce0");
  REQUIRE(rce.hardware);
  CHECK(rce.hardware->cycles > 597 * 64);
  CHECK(rce.hardware->gates ==
        Pipeline(description).run().node("model0/rce0").number("gates_estimate"));
  CHECK(rce.hardware->memory_bytes > rce.number("neurons") * rce.number("bytes"));
  CHECK(rce.number("utilisation") > 0.1);
}

TEST_CASE("in a comparison, the hardware twin writes the trace") {
  const TempDir dir;
  dir.write("rows.csv", "x,label\n1,a\n2,a\n8,b\n9,b\n");
  must_run(
      "radial train -o m.yaml tablesrc location=rows.csv ! rce\n"
      "radial launch --compare tablesrc location=rows.csv ! model location=m.yaml rce0.trace=t.vcd "
      "! nullsink",
      dir.path());
  CHECK_HOLDS(read_bytes(dir / "t.vcd"), "$scope module andu");
}

TEST_CASE("training on the chip writes the same model, and a trace") {
  const TempDir dir;
  for (const std::string_view learner : {"zoned", "hpl", "dda", "tr"}) {
    must_run(fmt::format("radial train -o soft.yaml {0} ! rce learner={1}\n"
                         "radial train -o hard.yaml {0} ! rce learner={1} backend=hardware lanes=4",
                         kDigits, learner),
             dir.path());
    CHECK(read_bytes(dir / "soft.yaml") == read_bytes(dir / "hard.yaml"));
  }
  dir.write("t.csv", kThreeClasses);
  must_run(
      "radial train -o m.yaml tablesrc location=t.csv label=kind ! rce learner=dda "
      "backend=hardware trace=t.vcd",
      dir.path());
  CHECK_HOLDS(read_bytes(dir / "t.vcd"), "$scope module andu");
}

TEST_CASE("labels come back as written, with the best classes on request") {
  const TempDir dir;
  dir.write("t.csv", kThreeClasses);
  must_run("radial train -o m.yaml tablesrc location=t.csv label=kind ! rce top=4", dir.path());
  auto pipeline =
      Pipeline::parse(fmt::format("appsrc ! model location='{}' ! appsink", dir / "m.yaml"));
  const std::vector<double> rows = {1, 1, 9, 9, 1, 9};
  const std::vector<Label> labels = pipeline.process(std::span(rows)).labels();
  REQUIRE(labels.size() == 3);
  CHECK(labels[0].name == "007");
  CHECK(labels[1].name == "a,b");
  CHECK(labels[2].name == "Größe");
  REQUIRE(labels[0].candidates.size() == 4);
  CHECK(labels[0].candidates[0].distance == labels[0].distance);
  CHECK(labels[0].candidates[1].distance > labels[0].distance);
  CHECK(labels[0].candidates[3].label.empty());
}

TEST_CASE("a running model is taught a new class, on either backend, and saved") {
  const TempDir dir;
  dir.write("t.csv", kThreeClasses);
  const std::vector<double> stranger = {9, 1};
  for (const std::string_view learner : {"compact", "zoned", "tr"}) {
    must_run(
        fmt::format("radial train -o m.yaml tablesrc location=t.csv label=kind ! rce learner={}",
                    learner),
        dir.path());
    for (const Backend backend : {Backend::software, Backend::hardware}) {
      const auto open = [&](std::string_view file) {
        return Pipeline::parse(fmt::format("appsrc ! model location='{}' ! appsink", dir / file),
                               {.backend = backend});
      };
      Pipeline pipeline = open("m.yaml");
      CHECK(pipeline.process(std::span(stranger)).labels().at(0).novelty > 1);
      pipeline.teach(Samples{.values = std::span(stranger), .label = "new"});
      CHECK(pipeline.process(std::span(stranger)).labels().at(0).name == "new");
      pipeline.save(dir / "taught.yaml");
      CHECK(open("taught.yaml").process(std::span(stranger)).labels().at(0).name == "new");
    }
  }
}

TEST_CASE("bad input gets a clear error, and leaves the old model whole") {
  const TempDir dir;
  dir.write("t.csv", kThreeClasses);
  dir.write("unlabelled.csv", "x,y\n1,2\n3,4\n");
  dir.write("empty.csv", "x,y,kind\n");
  dir.write("narrow.csv", "x,kind\n1,007\n");
  dir.write("more.csv", "x,y,kind\n9,1,007\n");
  must_run("radial train -o m.yaml tablesrc location=t.csv label=kind ! rce learner=dda neurons=3",
           dir.path());
  const std::string model = read_bytes(dir / "m.yaml");
  const auto refusal = [&](std::string_view script) {
    const Outcome outcome = shell(script, dir.path());
    CHECK(outcome.status != 0);
    CHECK(read_bytes(dir / "m.yaml") == model);
    return outcome.err;
  };
  const auto training = [&](std::string_view rest) {
    return refusal(fmt::format("radial train -o m.yaml tablesrc location={}", rest));
  };
  const auto teaching = [&](std::string_view file) {
    return refusal(fmt::format(
        "radial teach -o m.yaml tablesrc location={} label=kind ! model location=m.yaml", file));
  };
  const auto edited = [&](std::string_view edit) {
    return refusal(
        fmt::format("{} m.yaml > e.yaml; radial launch tablesrc location=t.csv ! model "
                    "location=e.yaml ! nullsink",
                    edit));
  };
  CHECK_HOLDS(training("unlabelled.csv ! rce"), "label=");
  CHECK_HOLDS(training("empty.csv label=kind ! rce"), "no rows");
  CHECK_HOLDS(training("t.csv label=kind ! rce neurons=2"), "too few for 3 classes");
  CHECK_HOLDS(training("t.csv label=kind ! rce beta=0.5"),
              "beta= has no effect with learner=compact");
  CHECK_HOLDS(teaching("narrow.csv"), "'y'");
  CHECK_HOLDS(teaching("more.csv"), "full at neurons=3");
  CHECK_HOLDS(refusal("radial launch --backend hardware tablesrc location=t.csv ! model "
                      "location=m.yaml units=2 ! nullsink"),
              "needs units=3");
  CHECK_HOLDS(edited("head -n -6"), "e.yaml");
  CHECK_HOLDS(edited(R"(sed 's/labels: \[./labels: [7/')"), "e.yaml");
}

}  // namespace
}  // namespace radial::test
