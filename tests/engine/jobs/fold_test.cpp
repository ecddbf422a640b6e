// Cross-validation: what each side of each split is given.
#include <random>
#include <set>
#include <sstream>

#include "tests/engine/jobs/workshop.hpp"

namespace radial::test {
namespace {

struct FoldWorkshop : Workshop {
  // Both steps also write out the rows that they get.
  void write_job(std::string_view source, int folds) const {
    write("job.yaml", fmt::format(R"(
folds: {}
steps:
  train:
    command: train
    nodes:
      source: &source {{type: tablesrc, {}}}
      learner: {{type: rce, learner: tr}}
      seen: {{type: tablesink, location: "trained/${{case}}.csv"}}
    links: [source ! learner, source ! seen]
  test:
    nodes:
      source: *source
      classifier: {{type: model, location: "${{train.model}}"}}
      result: {{type: score}}
      seen: {{type: tablesink, location: "tested/${{case}}.csv"}}
    links: [source ! classifier ! result, source ! seen])",
                                  folds, source));
  }

  std::set<std::string> values(std::string_view folder, int fold, std::string_view column) const {
    std::istringstream lines(
        run(fmt::format("awk -F, 'NR == 1 {{for (i = 1; i <= NF; i++) if ($i == \"{}\") c = i; "
                        "next}} {{print $c}}' "
                        "{}/fold={}.csv",
                        column, folder, fold)));
    return {std::istream_iterator<std::string>(lines), {}};
  }

  // Each of `count` values of the column is tested in one fold, and trained on in all the others.
  void check_split(std::string_view column, size_t count, int folds) const {
    std::multiset<std::string> all_tested;
    for (int fold = 1; fold <= folds; ++fold) {
      std::set<std::string> both = values("trained", fold, column);
      const std::set<std::string> tested = values("tested", fold, column);
      CHECK(tested.size() == count / size_t(folds));
      CHECK(both.size() + tested.size() == count);
      both.insert(tested.begin(), tested.end());
      CHECK(both.size() == count);
      all_tested.insert(tested.begin(), tested.end());
    }
    CHECK(std::set(all_tested.begin(), all_tested.end()).size() == count);
  }

  // Classes take turns, and so do users, in steps that a plain "every third row" would fall into.
  static std::string table(int first, int rows) {
    std::string text = "x,y,person,label\n";
    for (int row = first; row < first + rows; ++row)
      text += fmt::format("{},{},p{},c{}\n", row * 7 % 61, row % 3 * 50, row / 2 % 6, row % 3);
    return text;
  }
};

TEST_CASE_FIXTURE(FoldWorkshop,
                  "the rows of one table are dealt out with every class in each fold") {
  write("t.csv", table(0, 54));
  write_job("location: t.csv, ignore: person", 3);
  const auto score = report("job.yaml")["nodes"]["result"];
  check_split("x", 54, 3);
  for (int fold = 1; fold <= 3; ++fold) CHECK(values("tested", fold, "label").size() == 3);
  int confusions = 0;
  for (const auto& row : score["confusion"]["rows"]) {
    for (const auto& cell : row) confusions += cell.is_number() ? cell.get<int>() : 0;
  }
  CHECK(confusions == 54);
}

TEST_CASE_FIXTURE(FoldWorkshop, "groups stay whole, across files too, and otherwise files do") {
  for (int file = 0; file < 4; ++file) write(fmt::format("in/{}.csv", file), table(file * 15, 15));
  write_job("location: in, group: person", 3);
  run("radial run job.yaml");
  check_split("group", 6, 3);

  write_job("location: in, ignore: person", 2);
  run("radial run job.yaml");
  check_split("file", 4, 2);

  write_job("location: in, ignore: person", 5);
  const Outcome outcome = attempt("radial run job.yaml");
  CHECK(outcome.status == 2);
  CHECK_HOLDS(outcome.err, "5 folds need as many groups or recordings; the data has 4");
}

TEST_CASE_FIXTURE(Workshop,
                  "recordings with random labels score about chance, though windows overlap") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform(0, 1);
  for (int file = 0; file < 40; ++file) {
    const double a = uniform(random);  // a recording is easy to recognise, and says nothing else
    const double b = uniform(random);
    std::string text = "time,a,b,label\n";
    for (int row = 0; row < 64; ++row) {
      text += fmt::format("{},{},{},c{}\n", row * 0.02, a + uniform(random) / 500,
                          b + uniform(random) / 500, file % 4);
    }
    write(fmt::format("in/{}.csv", file), text);
  }
  const std::string steps = R"(
steps:
  train:
    command: train
    nodes:
      source: &source {type: tablesrc, location: in}
      window: {type: window, size: 32, hop: 4}
      features: {type: features, kinds: statistics}
      learner: {type: rce, learner: tr, neurons: 400, radius: 100}
    links: [source ! window ! features ! learner]
  test:
    nodes:
      source: *source
      classifier: {type: model, location: "${train.model}"}
      result: {type: score}
    links: [source ! classifier ! result])";
  write("leaky.yaml", steps);
  write("job.yaml", "folds: 4" + steps);
  CHECK(report("leaky.yaml")["nodes"]["result"]["accuracy"] > 0.65);
  CHECK(report("job.yaml")["nodes"]["result"]["accuracy"] < 0.45);
  CHECK_HOLDS(attempt("radial run job.yaml --set source.location=in/0.csv").err, "the data has 1");
}

}  // namespace
}  // namespace radial::test
