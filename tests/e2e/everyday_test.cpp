// What ordinary files and slips of the hand do on the command line.
#include <doctest/doctest.h>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

// `rows 0 1` prints a table of two plain classes with those labels; m.yaml has learned it.
struct TwoClasses {
  TwoClasses() { must_run(with_rows("rows 0 1 >t.csv; " + train("t.csv")), folder.path()); }

  static std::string with_rows(const std::string& script) {
    return R"(rows() { echo x,y,label; for i in {1..100}; do
                echo "$((i % 7)),$((i % 5)),$1"; echo "$((20 + i % 7)),$((i % 3)),$2"; done; }
              )" +
           script;
  }
  static std::string train(const std::string& data) {
    return "radial train -o m.yaml tablesrc location=" + data + " ! rce >&2";
  }
  Outcome attempt(const std::string& script) const {
    return shell(with_rows(script), folder.path());
  }
  Outcome score(const std::string& feeder) const {
    return attempt(feeder + " | radial launch tablesrc location=- ! model location=m.yaml ! score");
  }

  TempDir folder;
};

TEST_CASE_FIXTURE(TwoClasses, "a whole number is one class, with or without a decimal point") {
  const Outcome floats = score("rows 0.0 1.000e+00");
  CHECK_HOLDS(floats.out, "accuracy 100.00%");
  CHECK(floats.err.empty());
  const Outcome other = score("rows 0 01");
  CHECK_HOLDS(other.out, "accuracy 50.00%");
  CHECK_HOLDS(other.err, "no class '01', so 100 of 200 rows count as wrong");

  CHECK_HOLDS(attempt("rows 0.0 1.0 >u.csv; radial teach -o m.yaml tablesrc location=u.csv ! "
                      "model location=m.yaml")
                  .out,
              "gets 200 of them right");
  REQUIRE(attempt(train("'[tu].csv'")).status == 0);
  CHECK_HOLDS(score("rows 0.0 1").out, "accuracy 100.00%");
}

TEST_CASE_FIXTURE(TwoClasses, "a stray value is noted, and not blamed on the units") {
  const Outcome outcome = score("{ rows 0 1; echo 1e6,1,1; }");
  CHECK_HOLDS(outcome.err, "stray values saturated, 1 in 201 rows: 'x'");
  CHECK(outcome.err.find("warning") == std::string::npos);
}

TEST_CASE_FIXTURE(TwoClasses, "a dead channel is named, and a few holes are not") {
  CHECK_HOLDS(score("rows 0 1 | sed -E 's/,[0-9],/,,/'").err, "no row has a value for 'y'");
  CHECK(score("rows 0 1 | sed -E 's/,0,/,,/'").err.empty());
}

TEST_CASE_FIXTURE(TwoClasses, "no output is lost, misnamed or written over an input") {
  const std::string line = "radial launch tablesrc location=t.csv ! model location=m.yaml ";
  const std::pair<std::string, std::string> slips[] = {
      {line + "backend=hardware rce0.trace=t.csv ! score", "refusing to overwrite t.csv"},
      {line + "backend=hardware trace=all.vcd ! score", "would both write"},
      {line + "! tablesink location=out.xlsx", "found .xlsx"},
      {line + "! score >/dev/full", "cannot write to standard output"},
      {"touch kept.csv; chmod a-w kept.csv; " + line + "! tablesink location=kept.csv",
       "write-protected"},
      {"radial train -o t.csv/m.yaml tablesrc location=t.csv ignore=label ! rce",
       "Not a directory"},
      {"mkdir in; cp $SAMPLES/photos/coins.jpg in; echo >in/a.HEIC; radial launch imagesrc "
       "location=in ! nullsink",
       "cannot read in/a.HEIC"},
      {"radial trian", "unknown command 'trian'"}};
  for (const auto& slip : slips) {
    const Outcome outcome = attempt(slip.first);
    CHECK(outcome.status != 0);
    CHECK_HOLDS(outcome.err, slip.second);
  }
  CHECK(attempt("rows 0 1 | cmp - t.csv").status == 0);
}

TEST_CASE("a truth table is learned, and rows that are all alike are known") {
  const TempDir folder;
  const std::string learn = "radial train -o m.yaml tablesrc location=t.csv ! rce ! score";
  folder.write("t.csv", "a,b,label\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n");
  CHECK_HOLDS(must_run(learn, folder.path()), "accuracy 100.00% on 4 rows; strict 100.00%");
  const std::string flags =
      "seq 200 | awk 'BEGIN { print \"a,b,label\" } { c = $1 % 9 < 4; print c \",\" $1 % 2 \",\" c "
      "}' >t.csv; ";
  CHECK_HOLDS(must_run(flags + learn, folder.path()), "held-out rows, 0.0% of them unknown");
}

TEST_CASE_FIXTURE(TwoClasses, "a measurement given as the label draws a warning") {
  const std::string table =
      "{ echo x,label; for i in {1..30}; do echo $((i % 7)),0.$i; done; } >u.csv; ";
  CHECK_HOLDS(attempt(table + train("u.csv")).err, "30 rows have 30 different labels");
}

TEST_CASE("a sensor at rest draws no warning, unless it is in other units") {
  const TempDir folder;
  must_run(R"(signal() { awk -v swing="$1" -v g="$2" 'BEGIN { print "x,z"
                for (i = 0; i < 600; ++i) print swing * sin(i) "," g + swing * cos(i) / 2 }'; }
              signal 4 9.8 >moving.csv; signal 0.04 9.8 >still.csv; signal 0.004 1 >in-g.csv
              radial train -o m.yaml tablesrc location=moving.csv ! window ! features)",
           folder.path());
  const auto messages = [&](const std::string& file) {
    return shell("radial launch tablesrc location=" + file + " ! model location=m.yaml ! nullsink",
                 folder.path())
        .err;
  };
  CHECK(messages("still.csv").empty());
  CHECK_HOLDS(messages("in-g.csv"), "far inside the trained range");
}

TEST_CASE("no library is loaded from the working folder") {
  const TempDir folder;
  for (const char* library : {"libfmt.so.9", "libhwy.so.1"}) folder.write(library, "not a library");
  CHECK(shell("radial launch testsrc ! digitize range=-1,1 ! nullsink", folder.path()).status == 0);
}

}  // namespace
}  // namespace radial::test
