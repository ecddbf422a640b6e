// What `radial export` writes, replaces and refuses.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/export/models.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

constexpr const char* kListExport = "cd out && find . -type f | LC_ALL=C sort | xargs sha1sum";

void check_refusal(const Trial& trial, const std::string& command, int status,
                   std::string_view message) {
  CAPTURE(command);
  const std::string before = trial.run(kListExport);
  const Outcome outcome = trial.attempt(command);
  CHECK(outcome.status == status);
  CHECK_HOLDS(outcome.err, message);
  CHECK(trial.run(kListExport) == before);
}

}  // namespace

TEST_CASE("an export ships the reference files that it needs, verbatim, and is repeatable") {
  const Trial trial(kind_named("table"));
  CHECK(trial.run("ls out/reference | xargs") == "adc.c adc.h rce.c rce.h\n");
  CHECK(read_bytes(trial / "out/reference/rce.c") ==
        read_bytes(source_path("plugins/rce/reference/rce.c")));
  CHECK(trial.attempt("radial export model.yaml --format c -o again && diff -r out again").status ==
        0);
  CHECK_HOLDS(trial.summary, "6 of 6 labels (identified, uncertain, unknown)");
}

TEST_CASE("a second export leaves nothing of the first, and keeps the user's files") {
  const Trial trial(kind_named("windows"));
  trial.write("out/notes.txt", "mine");
  for (const std::string other : {"rbfnn --format rtl", "rbfnn --format c --name edges"}) {
    trial.run(fmt::format("rm -rf fresh && radial export {0} -o out && radial export {0} -o fresh",
                          other));
    CHECK(trial.attempt("diff -r out fresh").out == "Only in out: notes.txt\n");
  }
}

TEST_CASE("an export overwrites no input and no work of the user's") {
  const Trial trial(kind_named("table"));
  const std::string again = "radial export model.yaml --format c -o ";
  trial.run("mkdir firmware && cp model.yaml firmware/README.md");
  check_refusal(trial, "radial export firmware/README.md --format c -o firmware", 2,
                "firmware/README.md, which no export wrote");
  CHECK(trial.run("ls -A firmware && cmp model.yaml firmware/README.md") == "README.md\n");
  check_refusal(trial, again + "model.yaml", 2, "expected a folder");

  trial.run("echo '/* mine */' >> out/model.c");
  check_refusal(trial, again + "out", 2, "out/model.c, which was changed");
  check_refusal(trial, again + "out --name other", 2, "out/model.c, which was changed");
}

TEST_CASE("a model that cannot be exported is refused by its node's name") {
  const Trial trial(kind_named("table"));
  const std::string with_plugin =
      fmt::format("RADIAL_PLUGIN_PATH='{}' ", build_path("tests/export-plugins").string());
  trial.run(with_plugin +
            "radial train -o own.yaml tablesrc location=$SAMPLES/gas/train.csv label=gas ! "
            "gain name=mine ! rce neurons=8");
  for (const std::string format : {"c", "rtl"}) {
    check_refusal(trial, with_plugin + "radial export own.yaml -o out --format " + format, 1,
                  "cannot export mine (gain)");
  }
  trial.run("radial train -o codes.yaml tablesrc location=$SAMPLES/gas/train.csv ! digitize");
  check_refusal(trial, "radial export codes.yaml --format c -o out", 1,
                "digitize0 (digitize): expected the model to end in decisions");
  trial.run(
      "radial train -o tiles.yaml imagesrc location=$SAMPLES/textures/grass.jpg label-from=name ! "
      "window size=32 ! features ! rce neurons=2");
  check_refusal(trial, "radial export tiles.yaml --format c -o out", 1, "window0 (window): tiles");
  CHECK_HOLDS(trial.run("radial export tiles.yaml --format rtl -o rtl"), "window0; features0");
  check_refusal(trial, "radial export absent.yaml --format c -o out", 2, "absent.yaml");
  check_refusal(trial, "radial export absent --format c -o out", 2, "cannot read absent");
  check_refusal(trial, "radial export model.yaml --format c -o out --name 'a b'", 2, "identifier");
}

TEST_CASE("golden vectors can come from the user's data") {
  const Trial trial(kind_named("windows"));
  const std::string command = "radial export model.yaml --format c -o out --golden tablesrc ";
  trial.run("grep -m193 -E 'time|running' $SAMPLES/activity/test/user5.csv > running.csv");
  CHECK_HOLDS(trial.run(command + "location=running.csv"), "4 results");
  const std::string first_value = trial.run("awk -F, 'NR == 3 { printf $2 + 0 }' running.csv");
  CHECK_HOLDS(read_bytes(trial / "out/model_selftest.c"), first_value + "f");
  CHECK_HOLDS(trial.run("make -C out test CFLAGS="), "self-test passed");

  trial.run("head -20 running.csv > short.csv && cut -d, -f1,2 running.csv > narrow.csv");
  check_refusal(trial, command + "location=short.csv", 1, "gives no result");
  check_refusal(trial, command + "location=narrow.csv", 1, "the column 'ay'");

  CHECK_HOLDS(trial.run("radial export rbfnn --format c -o out --set invert=true --golden imagesrc "
                        "location=$SAMPLES/photos && make -C out test CFLAGS="),
              "4 pictures");
  CHECK_HOLDS(read_bytes(trial / "out/rbfnn.c"), ".invert = 1");
}

}  // namespace radial::test
