// Input with too few values, or wild ones, is unknown: on both backends, and in the exported C.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "tests/export/models.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

/// `values` is given a number from -1 to 1 that varies from row to row.
std::string repeated_rows(int count, const std::function<std::string(double)>& values) {
  std::string text;
  for (int row = 0; row < count; ++row) text += values(std::sin(row * 1.7)) + '\n';
  return text;
}

/// The first letter of each status, once both backends and the C have agreed on the answers.
std::string statuses_of(const Trial& trial) {
  trial.build_for_host();
  CHECK(trial.run("out/model_host " + trial.kind.test_files) == trial.radial_answers());
  return trial.run(fmt::format(
      "radial launch --compare tablesrc location={} ! model location=model.yaml ! tablesink | "
      "grep -oE 'identified|uncertain|unknown' | sed 's/uncertain/?/' | cut -c1 | tr -d '\\n'",
      trial.kind.test_files));
}

}  // namespace

TEST_CASE("a row with under half of its values is unknown, though it would look usual") {
  const TempDir data;
  const auto rows_at = [](int level) {
    return repeated_rows(30, [&](double x) {
      return fmt::format("{0},{1},{0},{1},{2}", level + x, level + x * x - 0.5, level);
    });
  };
  const std::string rows = "a,b,c,d,label\n" + rows_at(-9) + rows_at(0) + rows_at(9);
  const std::string train = data.write("train.csv", rows + ",,,,dead\n");
  const std::string test = data.write("test.csv", "a,b,c,d\n0,0,0,0\n0,,,0\n,0,,\n?,?,?,?\n");
  const Trial trial({"table", fmt::format("tablesrc location={} ! rce unknown=0", train), test});
  CHECK(statuses_of(trial) == "iiuu");
  CHECK(read_bytes(trial / "model.yaml").find("dead") == std::string::npos);

  const std::string teach =
      "radial teach -o model.yaml tablesrc location=lesson.csv ! model location=model.yaml";
  trial.write("lesson.csv", "a,b,c,d,label\n0,0,0,0,\n?,?,?,?,dead\n");
  CHECK_HOLDS(trial.attempt(teach).err, "every value of the labelled rows is missing");
  // Gaps that a lesson has are ordinary ones.
  trial.write("lesson.csv", "a,b,c,d,label\n0,?,?,?,0\n");
  trial.run(teach + "\nradial export model.yaml --format c -o out");
  CHECK(statuses_of(trial) == "iiiu");
}

TEST_CASE("a wild value makes a row unknown, even in a column that tells no class apart") {
  const TempDir data;
  const auto rows_at = [](int level) {
    return repeated_rows(
        150, [&](double x) { return fmt::format("{},{},{}", level + x, std::cos(40 * x), level); });
  };
  const std::string train = data.write("train.csv", "a,b,label\n" + rows_at(0) + rows_at(9));
  const std::string test = data.write("test.csv", "a,b\n0,0\n0,1e9\n9,-50\n");
  const Trial trial({"table", fmt::format("tablesrc location={} ! rce bytes=1", train), test});
  CHECK(statuses_of(trial) == "iuu");

  trial.write("lesson.csv", "a,b,label\n0,1e9,0\n");
  trial.run(R"sh(radial teach -o model.yaml tablesrc location=lesson.csv ! model location=model.yaml
                 radial export model.yaml --format c -o out)sh");
  CHECK(statuses_of(trial) == "iii");
}

TEST_CASE("a window or a point set with no value is unknown, though it would look still") {
  const TempDir data;
  const auto rows_of = [](int count, double swing, std::string_view label) {
    return repeated_rows(count, [&](double x) {
      return fmt::format("{0},{0},{1},{1}{2}", swing * x, -swing * x, label);
    });
  };
  const std::string dead = repeated_rows(16, [](double) { return "?,?,?,?"; });
  const std::string train = data.write(
      "train.csv", "X0,Y0,X1,Y1,label\n" + rows_of(80, 0, ",still") + rows_of(80, 5, ",shaken"));
  const auto statuses = [&](std::string_view nodes, const std::string& rows) {
    return statuses_of(
        Trial({"signal", fmt::format("tablesrc location={} ! {} ! rce unknown=0", train, nodes),
               data.write("test.csv", "X0,Y0,X1,Y1\n" + rows)}));
  };
  const std::string still = rows_of(16, 0, "");
  CHECK(statuses("digitize ! window size=16 hop=8 ! features", still + dead + still) == "iiuii");
  CHECK(statuses("digitize ! features", "0,0,0,0\n?,?,?,?\n0,0,0,0\n") == "iui");
}

}  // namespace radial::test
