// The figures of docs/rbfnn.md, on the public data sets.
#include <doctest/doctest.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/plugins/rbfnn/edge_runs.hpp"
#include "tests/support/command.hpp"

namespace radial::rbfnn::test {
namespace {

using radial::test::data_path;

const std::string kSharpCanny = "canny blur=0 low=100 high=200";

/// A split of BSDS, for OpenCV's Canny after a Gaussian of any width.
class Boundaries {
 public:
  struct Setting {
    double sigma;
    double low;
    double high;
  };

  explicit Boundaries(const std::string& split) {
    for (const auto& file :
         std::filesystem::directory_iterator(data_path("bsds/images/" + split))) {
      const auto mask = data_path("bsds/boundaries/" + split) / file.path().stem() += ".png";
      const cv::Mat marks = cv::imread(mask, cv::IMREAD_GRAYSCALE) > 0;
      pictures_.push_back({cv::imread(file.path(), cv::IMREAD_GRAYSCALE), marks, within_3(marks)});
    }
  }

  double f1(const Setting& canny) const {
    cv::Scalar counts;
    for (const auto& [grey, marks, near_marks] : pictures_) {
      cv::Mat blurred;
      cv::Mat edges;
      cv::GaussianBlur(grey, blurred, {}, canny.sigma);
      cv::Canny(blurred, edges, canny.low, canny.high);
      counts += cv::Scalar(cv::countNonZero(edges), cv::countNonZero(edges & near_marks),
                           cv::countNonZero(marks), cv::countNonZero(marks & within_3(edges)));
    }
    return 2 / (counts[0] / counts[1] + counts[2] / counts[3]);
  }

  Setting best_setting() const {
    std::pair<double, Setting> best{};
    for (const double sigma : {2.5, 3.0, 3.5, 4.5}) {
      for (const double high : {26.0, 32.0, 40.0, 50.0, 62.0}) {
        for (const double low : {0.5 * high, 0.8 * high}) {
          const double score = f1({sigma, low, high});
          if (score > best.first) best = {score, {sigma, low, high}};
        }
      }
    }
    return best.second;
  }

 private:
  static cv::Mat within_3(const cv::Mat& map) {
    cv::Mat disc = cv::Mat::zeros(7, 7, CV_8U);
    cv::circle(disc, {3, 3}, 3, 1, cv::FILLED);

    cv::Mat wide;
    cv::dilate(map, wide, disc);
    return wide;
  }

  std::vector<std::array<cv::Mat, 3>> pictures_;
};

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
    const Boundaries::Setting tuned = Boundaries("train").best_setting();
    const double canny_f1 = Boundaries("test").f1(tuned);
    MESSAGE("Canny with sigma ", tuned.sigma, ", ", tuned.low, " and ", tuned.high, ": ", canny_f1);
    const TempDir folder;
    train_edges(folder / "m.yaml", data_path("bsds/images/train"), "inputs=context",
                images(data_path("bsds/boundaries/train")));
    CHECK(score_edges(data_path("bsds/images/test"), model_at(folder / "m.yaml"),
                      images(data_path("bsds/boundaries/test")), 3)
              .number("f1") >= canny_f1 + 0.04);
  }
}

}  // namespace
}  // namespace radial::rbfnn::test
