// The exported C, built for this computer, against the engine.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "tests/export/models.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

// Returns the number of results that were compared.
ptrdiff_t check_rows(const Trial& trial) {
  const std::string expected = trial.radial_answers();
  CHECK(trial.run("out/model_host --self-test") == "self-test passed\n");
  const bool same = trial.run("out/model_host " + trial.kind.test_files) == expected;
  CHECK(same);
  return std::ranges::count(expected, '\n');
}

// Returns the number of pictures that were compared.
int check_pictures(const Trial& trial, const std::filesystem::path& photos) {
  std::filesystem::create_directory(trial / "grey");
  for (const auto& photo : std::filesystem::directory_iterator(photos)) {
    cv::imwrite(trial / ("grey/" + photo.path().stem().string() + ".pgm"),
                cv::imread(photo.path(), cv::IMREAD_GRAYSCALE));
  }
  trial.write("grey/one.pgm", "P5 1 1 255 x");
  trial.write("grey/few.pgm", "P5\n# a comment\n5 3\n255\n!!!~~!!~~~!~~~~");
  CHECK(trial.run("out/model_host --self-test") == "self-test passed\n");
  return std::stoi(trial.run(R"(set -e
      radial launch imagesrc location=grey ! model location=model.yaml ! \
        imagesink location='radial/{stem}.pgm'
      for file in grey/*; do
        out/model_host "$file" c.pgm
        cmp c.pgm "radial/${file#grey/}" >&2
      done
      ls radial | wc -l)"));
}

}  // namespace

TEST_CASE("every kind of sensor model gives Radial's answers") {
  for (const ModelKind& kind : sensor_kinds()) {
    CAPTURE(kind.name);
    const Trial trial(kind);
    trial.build_for_host("-O1 -fsanitize=address,undefined -fno-sanitize-recover=all");
    CHECK(check_rows(trial) >= 6);
  }
}

TEST_CASE("every input stage of the edge network gives Radial's pixels") {
  for (const ModelKind& kind : edge_kinds()) {
    CAPTURE(kind.name);
    const Trial trial(kind);
    trial.build_for_host();
    CHECK(check_pictures(trial, source_path("samples/textures")) == 5);
    const cv::Mat edges = cv::imread(trial / "radial/brick.pgm", cv::IMREAD_GRAYSCALE);
    CHECK(cv::countNonZero(edges != edges.at<uint8_t>(0)) > 1000);
  }
}

TEST_SUITE("data") {
  TEST_CASE("every test row of gas gets Radial's answer") {
    const Trial trial(gas_kind());
    trial.build_for_host();
    CHECK(check_rows(trial) == 6910);
    CHECK_HOLDS(trial.summary, "6 of 6 labels (identified, uncertain, unknown)");
  }

  TEST_CASE("every test window of activity gets Radial's answer") {
    const Trial trial(activity_kind());
    trial.build_for_host();
    CHECK(check_rows(trial) > 400);
  }

  TEST_CASE("every test image of wang gets Radial's edges") {
    for (const ModelKind& kind : edge_kinds()) {
      CAPTURE(kind.name);
      const Trial trial(kind);
      trial.build_for_host();
      CHECK(check_pictures(trial, data_path("wang/test")) == 124 + 2);
    }
  }
}

}  // namespace radial::test
