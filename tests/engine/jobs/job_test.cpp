// The job language, sweeps and their reports, and the ready jobs.
#include <cmath>
#include <radial/job.hpp>

#include "tests/engine/jobs/workshop.hpp"

namespace radial::test {
namespace {

const std::string kGasSteps = R"(
steps:
  train:
    command: train
    nodes:
      examples: {type: tablesrc, location: train.csv, label: gas}
      learner: {type: rce, learner: zoned, radius: 30000, alpha: 0.8, beta: 0.9, tau: 1}
    links: [examples ! learner]
  test:
    nodes:
      source: {type: tablesrc, location: test.csv, label: gas}
      classifier: {type: model, location: "${train.model}", backend: hardware}
      result: {type: score}
    links: [source ! classifier ! result]
)";

struct GasWorkshop : Workshop {
  GasWorkshop() { run("cp \"$SAMPLES\"/gas/*.csv ."); }
};

TEST_CASE_FIXTURE(GasWorkshop,
                  "the gas job gives what train and launch give, and again when done") {
  run(R"(radial train -o m.yaml tablesrc location=train.csv label=gas ! rce
    radial launch --backend hardware --report launch.json \
      tablesrc location=test.csv label=gas ! model location=m.yaml ! score >launch.txt)");
  const auto launched = json("launch.json");
  const std::string job = "$PIPELINES/gas.yaml --set classifier.backend=hardware";
  for (const bool reused : {false, true}) {
    std::filesystem::remove(path() / "r.json");
    CHECK_HOLDS(run("radial run --report r.json " + job), read_bytes(path() / "launch.txt"));
    const auto report = json("r.json");
    CHECK(report["reused"] == reused);
    CHECK(report["nodes"]["result"]["confusion"] == launched["nodes"]["score0"]["confusion"]);
    CHECK(report["nodes"]["classifier/learner"]["cycles"] ==
          launched["nodes"]["model0/rce0"]["cycles"]);
    CHECK(report["hardware"]["gates_estimate"] == launched["hardware"]["gates_estimate"]);
  }
  for (int time = 0; time < 2; ++time) {
    const auto compared = report("--compare $PIPELINES/gas.yaml");
    CHECK(compared["steps"]["train"]["reused"] == true);
    CHECK(compared["reused"] == false);
    CHECK(compared["nodes"]["classifier/learner@compare"]["compared"] == 300);
  }
}

TEST_CASE_FIXTURE(GasWorkshop, "a sweep picks the cheapest case that is good enough") {
  write("job.yaml",
        "matrix: {learner.neurons: [6, 20, 60], classifier.lanes: [4, 1]}\n"
        "pick: {at-least: 0.8}\n" +
            kGasSteps);
  const auto sweep = report("job.yaml --report r.csv")["sweep"];
  REQUIRE(sweep["cases"].size() == 6);
  const auto mean = [&](size_t index, const char* name) -> double {
    return sweep["cases"][index]["measures"].at(name)["mean"];
  };
  const auto gates = [&](size_t index) { return mean(index, "test.hardware.gates"); };
  const auto accuracy = [&](size_t index) { return mean(index, "test.result.accuracy"); };

  const size_t pick = sweep["pick"];
  CHECK(accuracy(0) < 0.8);
  CHECK(accuracy(pick) >= 0.8);
  for (size_t each = 0; each < 6; ++each) {
    CHECK((accuracy(each) < 0.8 || gates(each) >= gates(pick)));
    bool beaten = false;
    for (size_t other = 0; other < 6; ++other)
      beaten |= gates(other) < gates(each) && accuracy(other) >= accuracy(each);
    CHECK(std::count(sweep["front"].begin(), sweep["front"].end(), each) == (beaten ? 0 : 1));
  }

  const auto nodes = json("report.json")["nodes"];
  CHECK(gates(pick) == nodes["classifier/digitize0"]["gates_estimate"].get<double>() +
                           nodes["classifier/learner"]["gates_estimate"].get<double>());
  CHECK(run("ls state/radial/*/train-*.yaml | wc -l") == "3\n");  // lanes share a model
  CHECK(run("awk -F, '$3 == 1 {print NR - 2}' r.csv") == fmt::format("{}\n", pick));
  CHECK_HOLDS(read_bytes(path() / "r.csv"), fmt::format(",{},", accuracy(pick)));

  run("radial run job.yaml --threads 1 --fresh --report one.csv; cmp r.csv one.csv");
  run("sed -i 's/0\\.8}/1.01}/' job.yaml");
  CHECK_HOLDS(run("radial run job.yaml"), "No case reaches accuracy ≥ 1.01");
}

TEST_CASE_FIXTURE(GasWorkshop, "seeds give the mean and deviation of single runs") {
  write("one.yaml", "vars: {}" + kGasSteps);
  write("job.yaml", "seeds: 3" + kGasSteps);
  std::vector<double> single;
  for (int seed = 1; seed <= 3; ++seed) {
    single.push_back(report(fmt::format("one.yaml --set learner.neurons=9 --set learner.seed={}",
                                        seed))["nodes"]["result"]["accuracy"]);
  }
  const double mean = (single[0] + single[1] + single[2]) / 3;
  const double deviation =
      std::hypot(single[0] - mean, single[1] - mean, single[2] - mean) / std::sqrt(2);
  REQUIRE(deviation > 0);

  const auto repeated = report("job.yaml --set learner.neurons=9");
  const auto measure = repeated["sweep"]["cases"][0]["measures"]["test.result.accuracy"];
  CHECK(measure["mean"] == doctest::Approx(mean));
  CHECK(measure["deviation"] == doctest::Approx(deviation));
  CHECK(repeated["nodes"]["result"]["accuracy"] == doctest::Approx(mean));
}

TEST_CASE_FIXTURE(GasWorkshop, "a failed case is named, and the others go on") {
  write("job.yaml", "matrix: [{classifier.units: [1, 200]}, {learner.neurons: 7}]" + kGasSteps);
  const Outcome outcome = attempt("radial run job.yaml --report r.json");
  CHECK(outcome.status == 1);
  CHECK_HOLDS(outcome.err, "classifier.units=1: test: ");
  CHECK_HOLDS(outcome.err, "1 of 3 cases failed");
  CHECK(json("r.json")["sweep"]["cases"][2]["measures"]["train.learner.neurons"]["mean"] <= 7);
  CHECK(report("job.yaml --set classifier.units=150,200")["failures"].empty());
}

TEST_CASE_FIXTURE(GasWorkshop, "a wrong job is refused with its place, before any work") {
  const std::string many = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"matrx: {a: [1]}",
       "job.yaml:1:1: unknown key 'matrx' in a description; did you mean 'matrix'?"},
      {"matrix: {lerner.neurons: [1]}", "no node is named 'lerner'; did you mean 'learner'?"},
      {"matrix: {learner.neurons: [8, -1]}", "job.yaml:1:31: learner: neurons: expected a whole"},
      {"matrix: {learner.neurons: []}", "expected at least one value"},
      {"matrix: {learner.nerons: [1, 2]}", "did you mean 'neurons'?"},
      {"matrix: {size: [1, 2]}", "job.yaml:1:20: nothing uses 'size'"},
      {fmt::format("matrix: {{a: {0}, b: {0}, c: {0}, d: {0}, e: {0}, f: {0}}}", many),
       "limit of 20000 runs"},
      {"seeds: 0", "seeds: expected a whole number from 1 to 1000, found '0'"},
      {"pick: {at-least: 99%}", "at-least: expected a number, such as 0.99, found '99%'"},
      {"folds: 3", "with folds every step reads the same data"},
      {"nodes: {a: {type: rce}}", "in a job with steps, 'nodes' belongs to a step"}};
  for (const auto& [head, message] : mistakes) {
    write("job.yaml", head + kGasSteps);
    const Outcome outcome = attempt("radial run job.yaml");
    CHECK(outcome.status == 2);
    CHECK_HOLDS(outcome.err, message);
  }
  CHECK(run("find . -name 'train-*' | wc -l") == "0\n");
}

TEST_CASE_FIXTURE(GasWorkshop, "cases may not share an output, nor a step overwrite an input") {
  write("job.yaml", R"(
vars: {out: out.csv}
matrix: {source.limit: [2, 3]}
nodes:
  source: {type: tablesrc, location: test.csv}
  sink: {type: tablesink, location: "${out}"}
links: [source ! sink])");
  CHECK_HOLDS(attempt("radial run job.yaml").err,
              "'run source.limit=2' and 'run source.limit=3' would both write out.csv");
  run("sed -i 's|out: out.csv|out: \"out/${case}.csv\"|' job.yaml; radial run job.yaml");
  CHECK(run("wc -l <out/source.limit=3.csv") == "4\n");

  write("job.yaml", kGasSteps);
  run("sed -i 's/type: score/type: tablesink, location: train.csv/' job.yaml");
  CHECK_HOLDS(attempt("radial run job.yaml").err, "refusing to overwrite train.csv");
  run("cmp train.csv \"$SAMPLES\"/gas/train.csv");
}

TEST_CASE_FIXTURE(GasWorkshop, "inspect and --dry-run describe a job, and write nothing") {
  write("job.yaml", "matrix: {learner.neurons: [6, 8]}" + kGasSteps);
  CHECK_HOLDS(run("radial inspect job.yaml"), "learner.neurons  6, 8");
  CHECK_HOLDS(run("radial inspect --dot job.yaml"), R"("test:classifier" -> "test:result")");
  CHECK_HOLDS(run("radial run --dry-run job.yaml"), "train learner.neurons=8: to do: 1 item\n");
  CHECK_FALSE(std::filesystem::exists(path() / "state"));
  run("radial run job.yaml --set learner.neurons=6");
  const std::string listed = run("radial run --dry-run job.yaml");
  CHECK_HOLDS(listed, "test learner.neurons=6: done");
  CHECK_HOLDS(listed, "train learner.neurons=8: to do");
}

TEST_CASE_FIXTURE(GasWorkshop,
                  "the library runs a job, with progress, and keeps users' text as text") {
  write("job.yaml", "matrix: {source.missing: ['=HYPERLINK(\"x\")', '<b>']}" + kGasSteps);
  JobOptions options;
  options.state = path() / "state";
  size_t done = 0;
  options.progress = [&](const RunProgress& progress) {
    if (progress.activity == "test") done = progress.items_done;
  };
  const JobReport report = Job::load(path() / "job.yaml").run(options);
  CHECK(done == 2);
  CHECK_HOLDS(report.csv(), "\n\"'=HYPERLINK(\"\"x\"\")\",");
  CHECK_HOLDS(report.html(), "<td>&#60;b&#62;</td>");
}

TEST_CASE_FIXTURE(Workshop, "the ready sweeps find a pick on the samples") {
  CHECK_HOLDS(run("radial run $PIPELINES/rce-sweep.yaml --set learner.neurons=32 "
                  "--set learner.bytes=12 --set accuracy=0.9"),
              "Cheapest in gates with accuracy ≥ 0.9: learner.neurons=32");
  CHECK_HOLDS(
      run("radial run $PIPELINES/rbfnn-sweep.yaml --set learner.tf=64 --set edges.lanes=4,16 "
          "--set train=$SAMPLES/photos/cat.jpg --set test=$SAMPLES/photos/coins.jpg --set f1=0.9"),
      "Cheapest in cycles with f1 ≥ 0.9: learner.tf=64 edges.lanes=16");
}

}  // namespace
}  // namespace radial::test
