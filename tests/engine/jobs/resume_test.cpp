// What a rerun does: after changes, failures, kills and a full disk.
#include <algorithm>
#include <chrono>
#include <radial/job.hpp>
#include <random>

#include "tests/engine/jobs/workshop.hpp"

namespace radial::test {
namespace {

constexpr int kRecordings = 120;

// Trains, then writes a table for each of many files, then one table for them all.
struct BatchWorkshop : Workshop {
  BatchWorkshop() {
    write("job.yaml", R"(
steps:
  train:
    command: train
    output: out/model.yaml
    nodes:
      examples: {type: tablesrc, location: train.csv}
      learner: {type: rce, learner: tr, radius: 5000}
    links: [examples ! learner]
  each:
    nodes:
      source: {type: tablesrc, location: in}
      classifier: {type: model, location: "${train.model}"}
      sink: {type: tablesink, location: "out/{name}.csv"}
    links: [source ! classifier ! sink]
  all:
    nodes:
      source: {type: tablesrc, location: in}
      classifier: {type: model, location: "${train.model}"}
      merged: {type: tablesink, location: out/all.csv}
    links: [source ! classifier ! merged])");
    write_inputs(1);
  }

  void write_inputs(unsigned seed) const {
    std::mt19937 random(seed);
    const auto table = [&](int rows) {
      std::string text = "x,y,label\n";
      for (int row = 0; row < rows; ++row)
        text += fmt::format("{},{},c{}\n", row % 3 * 40 + random() % 50, random() % 100, row % 3);
      return text;
    };
    write("train.csv", table(90));
    for (int file = 0; file < kRecordings; ++file)
      write(fmt::format("in/{}.csv", file), table(100));
  }

  Files unbroken_outputs() const {
    run("radial run job.yaml; mv out unbroken; rm -r state");
    Files outputs = files("unbroken");
    std::filesystem::remove_all(path() / "unbroken");
    return outputs;
  }

  // The outputs that a rerun writes after `change`, as seen by the file system.
  std::string rewritten_after(const std::string& change, const std::string& arguments = "") const {
    return run(fmt::format(R"({}
      stat -c '%n %i %z' out/* >before
      radial run -q job.yaml {} >/dev/null
      stat -c '%n %i %z' out/* | (grep -vxFf before || true) | sed 's|out/||; s| .*||' | xargs)",
                           change, arguments));
  }
  size_t count_rewritten_after(const std::string& change, const std::string& arguments = "") const {
    return size_t(std::ranges::count(rewritten_after(change, arguments), '.'));
  }
};

TEST_CASE_FIXTURE(BatchWorkshop, "a rerun does what is missing or stale, and nothing else") {
  run("radial run job.yaml");
  CHECK(rewritten_after("") == "\n");
  CHECK(rewritten_after("echo '# a comment' >>job.yaml; echo >>job.yaml", "--threads 1") == "\n");
  CHECK(rewritten_after("rm out/7.csv") == "7.csv\n");
  CHECK(rewritten_after("echo junk >out/8.csv") == "8.csv\n");
  CHECK(rewritten_after("cp in/1.csv in/new.csv") == "all.csv new.csv\n");
  CHECK(rewritten_after("rm in/new.csv") == "all.csv\n");
  // The same size and modification time, in the same file.
  CHECK(rewritten_after("cp -p in/3.csv old; sed s/c0/c1/ old >in/3.csv; touch -r old in/3.csv") ==
        "3.csv all.csv\n");
  CHECK(rewritten_after("touch train.csv") == "model.yaml\n");  // which comes out the same
  CHECK(count_rewritten_after("", "--set classifier.top=2") == kRecordings + 1);
  CHECK(count_rewritten_after("") == kRecordings + 1);
  CHECK(count_rewritten_after("sed -i '$d' train.csv; sed -i 2d train.csv") == kRecordings + 2);
  CHECK(count_rewritten_after("", "--fresh") == kRecordings + 2);
}

TEST_CASE_FIXTURE(BatchWorkshop, "a changed plugin or engine makes results stale") {
  run(fmt::format(
      "mkdir -p copy/lib/radial; cd '{}/lib'; cp -P libradial.so* \"$OLDPWD\"/copy/lib\n"
      "cp radial/{{digitize,ingest,output,rce}}.* \"$OLDPWD\"/copy/lib/radial",
      build_path("").string()));
  run("radial run job.yaml");
  const std::string use_copy = "export LD_LIBRARY_PATH=$PWD/copy/lib\n";
  CHECK(count_rewritten_after(use_copy) == 0);
  CHECK(count_rewritten_after(use_copy + "echo >>copy/lib/radial/output.so") == kRecordings + 1);
  CHECK(count_rewritten_after(use_copy + "echo >>copy/lib/libradial.so") == kRecordings + 2);
}

TEST_CASE_FIXTURE(Workshop,
                  "a bad photo fails by name, the rest go on, and only it is tried again") {
  run("mkdir in; cp \"$SAMPLES\"/photos/c*.jpg in; head -c 3000 in/cat.jpg >in/bad.jpg");
  const std::string job = "$PIPELINES/edges-batch.yaml --set input='in/*.jpg' --set output=out";
  const Outcome outcome = attempt("radial run " + job);
  CHECK(outcome.status == 1);
  CHECK_HOLDS(outcome.err, "in/bad.jpg");
  run("radial launch imagesrc location='in/c*.jpg' ! rbfnn ! imagesink location=launched/");
  CHECK(files("out") == files("launched"));
  CHECK_HOLDS(run("radial run --dry-run " + job), "run: to do: 1 of 5 items\n  in/bad.jpg\n");
  CHECK(attempt("radial run " + job).status == 1);

  run("cp in/cat.jpg in/bad.jpg");
  const auto mended = report(job);
  CHECK(mended["items"] == 1);
  CHECK(mended["skipped"] == 4);
}

TEST_CASE_FIXTURE(Workshop, "a plain description that scores or prints runs every time") {
  run("cp \"$SAMPLES\"/gas/test.csv .");
  write("print.yaml",
        "nodes: {a: {type: tablesrc, location: test.csv}, b: {type: tablesink}}\nlinks: [a ! b]");
  for (int time = 0; time < 2; ++time) CHECK(run("radial run print.yaml | wc -l") == "301\n");
  CHECK_FALSE(std::filesystem::exists(path() / "state"));
}

TEST_CASE_FIXTURE(BatchWorkshop, "100 kills at random moments lose, double and cut no output") {
  constexpr int kKilled = 128 + 9;
  constexpr int kUnderWay = 4;  // items that two workers can have written and not yet noted
  const Files first = unbroken_outputs();
  write_inputs(2);
  const auto start = std::chrono::steady_clock::now();
  const Files second = unbroken_outputs();
  const std::chrono::duration<double> unbroken = std::chrono::steady_clock::now() - start;

  // Each round turns one set of outputs into the other, so that kills meet replacements too.
  std::mt19937 random(7);
  std::uniform_real_distribution<double> moment(0.001, unbroken.count() / 2);
  int kills = 0;
  int kills_among_items = 0;
  for (unsigned round = 0; kills < 100; ++round) {
    REQUIRE(round < 1000);
    write_inputs(1 + round % 2);
    const Files& wanted = round % 2 == 0 ? first : second;
    for (double patience = 1;; patience *= 1.1, ++kills) {
      const Outcome outcome =
          attempt(fmt::format("timeout --foreground -s KILL {:.5f} radial run --threads 2 job.yaml",
                              patience * moment(random)));
      if (outcome.status != kKilled) break;
      int written = 0;
      for (const auto& [name, bytes] : files("out")) {
        if (name.starts_with('.')) continue;
        REQUIRE_MESSAGE((bytes == first.at(name) || bytes == second.at(name)), name);
        written += std::isdigit(name[0]) != 0 && bytes == wanted.at(name) ? 1 : 0;
      }
      if (written == 0 || written == kRecordings) continue;
      ++kills_among_items;
      const int left = std::stoi(run("radial run --dry-run job.yaml | grep -c '^  in/'"));
      CHECK(left >= kRecordings - written);
      CHECK(left <= kRecordings - written + kUnderWay);
    }
    run("radial run job.yaml");
    REQUIRE((files("out") == wanted));
  }
  CHECK(kills_among_items >= 5);
}

TEST_CASE_FIXTURE(BatchWorkshop, "a rerun removes the hidden file that a kill left") {
  run("radial run job.yaml");
  const Files whole = files("out");
  const size_t hash = std::hash<std::string>{}("5.csv");
  run(fmt::format("mv out/5.csv out/.radial-{:016x}.1-0.part; radial run job.yaml", hash));
  CHECK((files("out") == whole));
}

TEST_CASE_FIXTURE(BatchWorkshop, "after a full disk, a rerun ends as an unbroken run does") {
  const Files wanted = unbroken_outputs();
  // Files of at most 1, 2, 3 ... KiB: the model, an item, the journal and the last table each fail.
  for (const int kibibytes : {0, 1, 2, 3, 4, 5, 6, 64}) {
    const Outcome outcome = attempt(fmt::format(
        "rm -rf out state; (trap '' XFSZ; ulimit -f {}; radial run job.yaml 2>&1) | cat",
        kibibytes));
    CHECK(outcome.status == 1);
    CHECK_HOLDS(outcome.out, "cannot write");
    for (const auto& [name, bytes] : files("out")) CHECK((bytes == wanted.at(name)));
    run("radial run job.yaml");
    CHECK((files("out") == wanted));
  }
}

TEST_CASE_FIXTURE(BatchWorkshop, "runs of one job at once take turns, and the work is done once") {
  const Files wanted = unbroken_outputs();
  run("for i in 1 2 3; do radial run job.yaml --report $i.json & pids+=($!); done\n"
      "for pid in \"${pids[@]}\"; do wait $pid; done");
  CHECK((files("out") == wanted));
  int workers = 0;
  for (const char* file : {"1.json", "2.json", "3.json"})
    workers += json(file)["steps"]["each"]["reused"] == false ? 1 : 0;
  CHECK(workers == 1);
}

TEST_CASE_FIXTURE(BatchWorkshop, "an item that a stop request cut short is not taken as done") {
  std::string rows;
  for (int row = 0; row < 200'000; ++row) rows += "1,2,c0\n";
  write("in/5.csv", "x,y,label\n" + rows);

  std::atomic<bool> stop = false;
  JobOptions options{{.threads = 1, .stop = &stop}, path() / "own-state"};
  int packets = 0;
  options.progress = [&](const RunProgress& progress) {
    if (progress.activity == "each: running" && progress.items_done == 5) stop = ++packets >= 3;
  };
  const Job job = Job::load(path() / "job.yaml");
  CHECK(job.run(options).interrupted);
  const size_t cut = files("out").at("5.csv").size();
  stop = false;
  options.progress = nullptr;
  CHECK(job.run(options).steps[1].skipped == 5);
  CHECK(cut < files("out").at("5.csv").size());
}

}  // namespace
}  // namespace radial::test
