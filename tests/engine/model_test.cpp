#include <doctest/doctest.h>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

// A folder with m.yaml, which subtracts 2 from x and 20 from y.
struct TrainedModel {
  TrainedModel() {
    folder.write("train.csv", "x,y\n1.5,10\n2.5,30\n");
    folder.write("test.csv", "x,y\n7,70\n");
    REQUIRE(run("radial train -o m.yaml tablesrc location=train.csv ! centre lanes=4").status == 0);
    text = read_bytes(folder / "m.yaml");
  }

  Outcome run(const std::string& script) const {
    return shell(
        "export RADIAL_PLUGIN_PATH='" + build_path("tests/test-plugins").string() + "'\n" + script,
        folder.path());
  }
  Outcome apply(const std::string& model, const std::string& table = "test.csv") const {
    return run("radial launch tablesrc location=" + table + " ! model location=" + model +
               " ! tablesink");
  }

  TempDir folder;
  std::string text;
};

TEST_CASE_FIXTURE(TrainedModel,
                  "a model stores defaults and what was learned, but no run-time setting") {
  CHECK_HOLDS(apply("m.yaml").out, ",5,50\n");
  CHECK_HOLDS(text, "share: 1");
  CHECK(text.find("lanes") == std::string::npos);
  CHECK(text.find("train.csv") == std::string::npos);
  CHECK_HOLDS(run("radial inspect m.yaml").out, "x, y");
  CHECK_HOLDS(
      run("radial launch --report - tablesrc location=test.csv ! model location=m.yaml ! nullsink")
          .out,
      "\"model0/centre0\"");
}

TEST_CASE_FIXTURE(TrainedModel, "learners are fitted in graph order, from a pipe as from a file") {
  const std::string chain = " ! centre share=0.5 ! centre";
  REQUIRE(run("radial train -o two.yaml tablesrc location=train.csv" + chain).status == 0);
  CHECK_HOLDS(read_bytes(folder / "two.yaml"), "sums: 2 20");  // what the first one left
  CHECK_HOLDS(apply("two.yaml").out, ",5,50\n");
  REQUIRE(run("radial train -o piped.yaml tablesrc location=-" + chain + " < <(cat train.csv)")
              .status == 0);
  CHECK(read_bytes(folder / "piped.yaml") == read_bytes(folder / "two.yaml"));
}

TEST_CASE_FIXTURE(TrainedModel, "the teacher's branch and what follows the learner are left out") {
  const Outcome trained =
      run("radial train -o t.yaml tablesrc location=train.csv name=s ! centre name=centre0 ! "
          "tablesink  s. ! identity ! centre0.hint");
  CHECK_HOLDS(trained.out, ",-0.5,-10\n");
  CHECK(read_bytes(folder / "t.yaml") == text);
}

TEST_CASE_FIXTURE(TrainedModel, "columns are bound by name, in training and at run time") {
  folder.write("other.csv", "Y,extra,X\n70,1.5,7\n");
  CHECK_HOLDS(apply("m.yaml", "other.csv").out, ",5,50\n");
  folder.write("bare.csv", "7.5,70\n");
  CHECK_HOLDS(apply("m.yaml", "bare.csv").out, ",5.5,50\n");

  folder.write("lacking.csv", "x,z\n7,70\n");
  const Outcome lacking = apply("m.yaml", "lacking.csv");
  CHECK(lacking.status == 1);
  CHECK_HOLDS(lacking.err, "needs the column 'y'");

  folder.write("parts/1.csv", "x,y\n1.5,10\n");
  folder.write("parts/2.csv", "y,x\n30,2.5\n");
  REQUIRE(
      run("radial train -o parts.yaml tablesrc location=parts label-from=none ! centre").status ==
      0);
  CHECK(read_bytes(folder / "parts.yaml") == text);
}

TEST_CASE_FIXTURE(TrainedModel, "only what a model does not depend on can be changed") {
  CHECK_HOLDS(apply("m.yaml offset=1 centre0.lanes=8 share=1").out, ",6,51\n");
  CHECK_HOLDS(run("radial launch --set model0/centre0.offset=2 tablesrc location=test.csv ! model "
                  "location=m.yaml ! tablesink")
                  .out,
              ",7,52\n");
  const Outcome frozen = apply("m.yaml share=2");
  CHECK(frozen.status == 2);
  CHECK_HOLDS(frozen.err, "the model was trained with share=1");
  CHECK_HOLDS(apply("m.yaml ofset=1").err, "did you mean 'offset'?");
  CHECK_HOLDS(apply("m.yaml backend=hardware").err,
              "no node in the model has the parameter 'backend'");
}

TEST_CASE_FIXTURE(TrainedModel, "teaching adds to a model, in place if asked") {
  REQUIRE(run("radial teach -o m.yaml tablesrc location=test.csv ! model location=m.yaml").status ==
          0);
  CHECK_HOLDS(read_bytes(folder / "m.yaml"), "sums: 11 110");
}

TEST_CASE_FIXTURE(
    TrainedModel,
    "a model that was cut or edited is refused; line endings and comments do not count") {
  for (size_t length = 0; length + 2 < text.size(); length += 7) {
    folder.write("cut.yaml", text.substr(0, length));
    const Outcome outcome = apply("cut.yaml");
    CHECK(outcome.status == 2);
    CHECK_HOLDS(outcome.err, "cut.yaml");
  }
  CHECK_HOLDS(run("sed 's/rows: 2/rows: 3/' m.yaml >e.yaml; radial inspect e.yaml").err,
              "cut or edited");
  CHECK_HOLDS(
      run("sed 's/radial_model: 1/radial_model: 2/' m.yaml >e.yaml; radial inspect e.yaml").err,
      "format version 2");
  REQUIRE(run("{ echo '# mine'; cat m.yaml; } | sed 's/$/\\r/' >windows.yaml").status == 0);
  CHECK_HOLDS(apply("windows.yaml").out, ",5,50\n");
  for (const char* recode : {R"(sed '1s/^/\xef\xbb\xbf/' windows.yaml)", R"(tr '\n' '\r' <m.yaml)",
                             "iconv -t UTF-16 windows.yaml"}) {
    REQUIRE(run(std::string(recode) + " >SAVED.YAML").status == 0);
    CHECK_HOLDS(apply("SAVED.YAML").out, ",5,50\n");
    CHECK_HOLDS(run("radial inspect SAVED.YAML").out, "a model, format version 1");
  }
  CHECK_HOLDS(run("grep -v 'type:' m.yaml >e.yaml; radial inspect e.yaml").err, "cut or edited");
}

TEST_CASE_FIXTURE(TrainedModel, "a description that names itself as its model is refused") {
  folder.write("self.yaml",
               "nodes: {s: {type: testsrc}, m: {type: model, location: self.yaml}, n: {type: "
               "nullsink}}\nlinks: [s ! m ! n]");
  CHECK_HOLDS(run("radial run self.yaml").err, "this is no model");
}

TEST_CASE_FIXTURE(
    TrainedModel,
    "training that fails leaves the old model whole, and never replaces its own input") {
  folder.write("empty.csv", "x,y\n");
  CHECK(run("radial train -o m.yaml tablesrc location=empty.csv ! centre").status == 1);
  CHECK(run("radial train -o m.yaml tablesrc location=train.csv ! nullsink").status == 2);
  CHECK(read_bytes(folder / "m.yaml") == text);
  CHECK_HOLDS(run("radial train -o ./train.csv tablesrc location=train.csv ! centre").err,
              "an input of this run");
  CHECK_HOLDS(run("radial launch tablesrc location=test.csv ! model location=m.yaml ! tablesink "
                  "location=m.yaml")
                  .err,
              "an input of this run");
  CHECK_HOLDS(run("radial launch tablesrc location=test.csv ! centre ! nullsink").err,
              "has learned nothing yet");
}

}  // namespace
}  // namespace radial::test
