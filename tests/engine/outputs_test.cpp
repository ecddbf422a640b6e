// What an output may replace, and what it may not.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

// A table, a model of it, and files of the user's that no command here reads.
struct UsersFolder : TempDir {
  UsersFolder() {
    write("data.csv", "x,y,label\n1,1,a\n2,1,a\n8,9,b\n9,9,b\n");
    write("other.csv", "imu.acc.x,imu.acc.y\n1.5,2.5\n3.5,4.5\n");
    write("other.json", R"({"nodes": []})");
    write("line.yaml", "vars: {radial_model: m}\nnodes: {a: {type: testsrc}}\nlinks: []\n");
    run(train + " -o m.yaml; cp m.yaml spare.yaml");
  }

  std::string run(const std::string& script) const { return must_run(script, path()); }
  void check_refused(const std::string& script, const std::string& file, const char* reason) const {
    CAPTURE(script);
    const std::string before = read_bytes(path() / file);
    const Outcome outcome = shell(script, path());
    CHECK(outcome.status == 2);
    CHECK_HOLDS(outcome.err, reason);
    CHECK(outcome.out.empty());
    CHECK(read_bytes(path() / file) == before);
  }

  const std::string train = "radial train tablesrc location=data.csv ! rce learner=tr";
  const std::string classify = "radial launch tablesrc location=data.csv ! model location=m.yaml";
};

TEST_CASE_FIXTURE(UsersFolder, "a model replaces only a model or an empty file") {
  run("ln -s other.csv link.yaml");
  for (const std::string file : {"other.csv", "other.json", "line.yaml", "link.yaml"}) {
    check_refused(train + " ! tablesink -o " + file, file, "which is not a model");
    check_refused("radial teach tablesrc location=data.csv ! model location=m.yaml -o " + file,
                  file, "which is not a model");
  }
  check_refused(train + " -o -", "m.yaml", "expected a file");

  const std::string model = read_bytes(path() / "m.yaml");
  for (const std::string& old : {std::string(), model.substr(0, 150), "\xEF\xBB\xBF" + model}) {
    write("old", old);
    run(train + " -o old");
    CHECK(read_bytes(path() / "old") == model);
  }
}

TEST_CASE_FIXTURE(UsersFolder, "a report replaces only a report, and a trace only a trace") {
  const std::string traced = classify + " backend=hardware rce0.trace=";
  for (const std::string file : {"other.csv", "other.json", "line.yaml", "spare.yaml"}) {
    check_refused(classify + " ! score --report " + file, file, "which is not a report");
    check_refused(traced + file + " ! score", file, "which is not a trace");
  }
  for (int time = 0; time < 2; ++time) {
    run(traced + "t.vcd ! score --report r.json --report r.csv --report r.html");
    run("radial launch testsrc packets=1 ! tablesink --report bare.csv");
  }
}

TEST_CASE_FIXTURE(UsersFolder, "a sink replaces no model, description, input or other output") {
  for (const std::string file : {"line.yaml", "spare.yaml"})
    check_refused(classify + " ! tablesink location=" + file, file, "refusing to replace");
  check_refused("radial launch tablesrc location=- ! tablesink location=data.csv <data.csv",
                "data.csv", "an input of this run");
  run("ln -s other.csv link.csv");
  check_refused(
      classify + " name=m ! tablesink location=other.csv m. ! tablesink location=link.csv",
      "other.csv", "would both write");
}

TEST_CASE_FIXTURE(UsersFolder,
                  "no step of a sweep replaces what the user gave or another case wrote") {
  write("job.yaml", R"(
vars: {model: "${case}.yaml", out: "${case}.csv"}
matrix: {learner.radius: [50, 60]}
steps:
  train:
    command: train
    output: "${model}"
    nodes: {in: {type: tablesrc, location: data.csv}, learner: {type: rce, learner: tr}}
    links: [in ! learner]
  test:
    nodes:
      in: {type: tablesrc, location: copy.csv}
      m: {type: model, location: "${train.model}"}
      out: {type: tablesink, location: "${out}"}
    links: [in ! m ! out])");
  const std::string job = "cp data.csv copy.csv; radial run job.yaml --state state --set ";
  check_refused(job + "learner.radius=50 --set model=line.yaml", "line.yaml", "is not a model");
  check_refused(job + "m.rce0.trace=t.vcd --backend hardware", "data.csv",
                "would both write t.vcd");

  const std::string before = read_bytes(path() / "data.csv");
  const Outcome outcome = shell("ln -s data.csv learner.radius=60.csv; " + job + "m.top=1", path());
  CHECK_HOLDS(outcome.err, "an input of this run");
  CHECK(read_bytes(path() / "data.csv") == before);
}

TEST_CASE_FIXTURE(UsersFolder, "a stream that leads to a log is added to, under any of its names") {
  for (const std::string stream : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"}) {
    for (const char* output : {" ! tablesink location=", " ! nullsink --report "}) {
      write("log", "earlier\n");
      run(classify + output + stream + " >>log");
      const std::string log = read_bytes(path() / "log");
      CHECK(log.starts_with("earlier\n"));
      CHECK_HOLDS(log, "row");
    }
  }
  write("job.yaml", R"(
matrix: {out.location: [/dev/stdout, /dev/stderr]}
nodes: {in: {type: tablesrc, location: data.csv}, out: {type: tablesink}}
links: [in ! out])");
  CHECK(run("radial run job.yaml --state state >>both 2>&1; grep -c 9,9 both") == "2\n");
}

TEST_CASE_FIXTURE(UsersFolder, "a trace of learning outlasts the later passes") {
  const std::string line =
      "radial train -o m.yaml --backend hardware tablesrc location=data.csv ! "
      "digitize trace=adc{0}.vcd ! rce learner=tr trace=rce{0}.vcd";
  run(fmt::format(fmt::runtime(line), 1));
  run(fmt::format(fmt::runtime(line), 2) + " ! nullsink");
  CHECK(read_bytes(path() / "rce1.vcd") == read_bytes(path() / "rce2.vcd"));
  CHECK_HOLDS(read_bytes(path() / "adc2.vcd"), "$enddefinitions");  // it learns on the host
}

TEST_CASE_FIXTURE(UsersFolder, "a comparison says once what both backends warn of") {
  write("data.csv", "x,y\n1000,2000\n3000,4000\n");
  const std::string alone = shell(classify + " ! nullsink", path()).err;
  CHECK_HOLDS(alone, "warning");
  CHECK(shell(classify + " ! nullsink --compare", path()).err == alone);
}

}  // namespace
}  // namespace radial::test
