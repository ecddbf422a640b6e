// What a job's state watches, keeps and lets go of, and what a cluster's parts add up to.
#include "tests/engine/jobs/workshop.hpp"

namespace radial::test {
namespace {

TEST_CASE_FIXTURE(Workshop, "each frame of a video is watched") {
  run("radial launch gstsrc pipeline='videotestsrc num-buffers=4' ! gstsink "
      "pipeline='jpegenc ! avimux ! filesink location=clip.avi'");
  for (const char* sink : {"'out/{frame}.png'", "'out/{frame}/'"}) {
    write("job.yaml", fmt::format("nodes: {{a: {{type: gstsrc, location: clip.avi}}, "
                                  "b: {{type: imagesink, location: {}}}}}\nlinks: [a ! b]",
                                  sink));
    run("rm -rf out; radial run job.yaml");
    CHECK(report("job.yaml")["reused"] == true);
    for (const char* lost : {"000001", "000003"}) {
      run(fmt::format("rm -r out/{}*; radial run job.yaml", lost));
      CHECK(run("find out -type f | wc -l") == "4\n");
    }
  }
}

TEST_CASE_FIXTURE(Workshop, "state is dropped only for variants that are both old and superseded") {
  write("data.csv", "x,label\n1,a\n9,b\n");
  const char* text = R"(steps:
  train:
    command: train
    nodes: {in: {type: tablesrc, location: data.csv}, learner: {type: rce, learner: tr}}
    links: [in ! learner]
  test:
    nodes:
      in: {type: tablesrc, location: data.csv}
      m: {type: model, location: "${train.model}"}
      result: {type: score}
    links: [in ! m ! result])";
  write("job.yaml", text);
  write("neighbour.yaml", text);
  const auto reused = [&](const char* job, int lanes) {
    return report(fmt::format("{} --state kept --set m.lanes={}", job, lanes))["reused"] == true;
  };
  const auto results = [&] { return std::stoi(run("ls kept/test-*.result | wc -l")); };
  reused("neighbour.yaml", 20);
  for (int lanes = 1; lanes <= 12; ++lanes) reused("job.yaml", lanes);
  CHECK(results() == 13);

  run("touch kept/notes.txt; for f in kept/*.slots; do touch -r $f -d '-40 days' $f; done");
  CHECK(reused("job.yaml", 1));
  CHECK(results() == 9);  // the latest eight, and the other job's
  CHECK(reused("job.yaml", 6));
  CHECK(reused("neighbour.yaml", 20));
  CHECK_FALSE(reused("job.yaml", 5));
  CHECK(json("report.json")["steps"]["train"]["reused"] == true);  // all of them shared it
  CHECK(std::filesystem::exists(path() / "kept/notes.txt"));

  run("echo junk | tee kept/train-*.yaml");
  reused("job.yaml", 5);
  CHECK(json("report.json")["steps"]["train"]["reused"] == false);
}

TEST_CASE_FIXTURE(Workshop, "a cluster's parts merge into the figures of a local run") {
  std::string job;
  SUBCASE("pictures") {
    run("radial launch gstsrc pipeline='videotestsrc num-buffers=4 horizontal-speed=7 ! "
        "video/x-raw,width=64,height=48' ! imagesink location='in/{frame}.png'");
    job = "$PIPELINES/edges-batch.yaml --set input=in --set output=out";
  }
  SUBCASE("signals") {
    run("radial train -o m.yaml $PIPELINES/train-activity.yaml --set classifier.learner=tr; mkdir "
        "in\n"
        "for n in 300 700 300; do head -$n $SAMPLES/activity/test/user5.csv >in/$((++i)).csv; "
        "done");
    write("job.yaml", R"(
nodes:
  in: {type: tablesrc, location: in}
  m: {type: model, location: m.yaml}
  out: {type: tablesink, location: "out/{name}.csv"}
links: [in ! m ! out])");
    job = "job.yaml";
  }
  job += " --backend hardware";
  const nlohmann::json local = report(job + " --state local")["nodes"];
  run(fmt::format("for part in 0 1 2; do radial run {} --part 0 $part 3; done", job));
  const nlohmann::json merged = report(job + " --merge")["nodes"];
  for (const auto& [node, figures] : local.items()) {
    for (const auto& [name, value] : figures.items()) {
      if (name == "seconds" || value.is_object()) continue;
      INFO(node, ".", name);
      const nlohmann::json found = merged[node].value(name, nlohmann::json());
      if (value.is_number_float() && found.is_number()) {
        CHECK(found.get<double>() == doctest::Approx(value.get<double>()));
      } else {
        CHECK(found == value);
      }
    }
  }
}

TEST_CASE_FIXTURE(Workshop,
                  "a job names figures as reports do, and blames no figure for a failure") {
  write("job.yaml", R"(
show: [cycles, edges.gates_estimate]
pick: {cost: gates_estimate, score: lanes, at-least: 1}
nodes:
  in: {type: imagesrc, location: photo.jpg}
  edges: {type: rbfnn, backend: hardware}
  out: {type: nullsink}
links: [in ! edges ! out])");
  run("radial launch imagesrc location=$SAMPLES/photos/coins.jpg ! digitize bin=4 ! imagesink "
      "location=photo.jpg");
  CHECK(attempt("radial run job.yaml --report r.json").err.empty());
  CHECK(json("r.json")["sweep"]["pick"] == 0);

  const Outcome failed = attempt("truncate -s 1000 photo.jpg; radial run job.yaml");
  CHECK(failed.status == 1);
  CHECK(failed.err.find("warning") == std::string::npos);
}

}  // namespace
}  // namespace radial::test
