// The figures of docs/rbfnn.md, on the public data sets.
#include <doctest/doctest.h>

#include "tests/plugins/rbfnn/edge_runs.hpp"
#include "tests/support/command.hpp"

namespace radial::rbfnn::test {
namespace {

using radial::test::data_path;

const std::string kSharpCanny = "canny blur=0 low=100 high=200";

TEST_SUITE("data") {
  TEST_CASE("the shipped model copies canny's defaults") {
    CHECK(score_edges(data_path("wang/test"), "rbfnn", "canny").number("f1") >= 0.98);
    CHECK(score_edges(data_path("bsds/images/test"), "rbfnn", "canny").number("f1") >= 0.98);
  }

  TEST_CASE("gradient learns Canny(100, 200)") {
    const TempDir folder;
    train_edges(folder / "m.yaml", data_path("wang/train"), "", kSharpCanny);
    CHECK(score_edges(data_path("wang/test"), model_at(folder / "m.yaml"), kSharpCanny)
              .number("f1") >= 0.99);
  }

  TEST_CASE("pixels reaches the paper's NMSE on the dinosaurs") {
    const TempDir folder;
    train_edges(folder / "m.yaml", data_path("wang/train/dinosaur-*"), "inputs=pixels",
                kSharpCanny);
    const NodeReport score =
        score_edges(data_path("wang/test/dinosaur-*"), model_at(folder / "m.yaml"), kSharpCanny);
    CHECK(score.number("nmse") <= 0.048);
    CHECK(score.number("nmse") < score.number("blank_nmse"));
  }

  TEST_CASE("pipelines/rbfnn-table1.yaml has a row for each of its pictures") {
    const TempDir folder;
    CHECK(radial::test::must_run(
              "radial run \"$PIPELINES/rbfnn-table1.yaml\" --report table.csv --set data='" +
                  data_path("").string() + "' >/dev/null; grep -c dinosaur-43 table.csv",
              folder.path()) == "3\n");
  }

  TEST_CASE("context beats a tuned Canny on people's boundaries") {
    // The best of a search on the training images, with Gaussians wider than canny's 5 x 5.
    constexpr double kTunedCanny = 0.600;
    const TempDir folder;
    train_edges(folder / "m.yaml", data_path("bsds/images/train"), "inputs=context",
                images(data_path("bsds/boundaries/train")));
    CHECK(score_edges(data_path("bsds/images/test"), model_at(folder / "m.yaml"),
                      images(data_path("bsds/boundaries/test")), 3)
              .number("f1") >= kTunedCanny + 0.04);
  }
}

}  // namespace
}  // namespace radial::rbfnn::test
