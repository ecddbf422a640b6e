// Classifying pictures and inspecting surfaces, on real textures with synthetic defects.
#include <doctest/doctest.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

struct Surfaces {
  // Training patches come from a texture's left half, and test patches from its right.
  cv::Mat patch(const std::string& texture, bool for_test, cv::Size size = {128, 192}) {
    const cv::Mat whole =
        cv::imread(source_path("samples/textures/" + texture + ".jpg"), cv::IMREAD_GRAYSCALE);
    return whole({{random.uniform(0, 256 - size.width) + (for_test ? 256 : 0),
                   random.uniform(0, 512 - size.height)},
                  size})
        .clone();
  }

  // Draws a dark spot or a light scratch, and returns its mask.
  cv::Mat damage(cv::Mat& part, bool spot) {
    cv::Mat mask = cv::Mat::zeros(part.size(), CV_8U);
    const cv::Point centre(random.uniform(30, 100), random.uniform(70, 170));
    if (spot) cv::circle(mask, centre, 10, 255, cv::FILLED);
    if (!spot) cv::line(mask, centre - cv::Point(25, 15), centre + cv::Point(25, 15), 255, 3);
    part.setTo(spot ? 15 : 245, mask);
    return mask;
  }

  void save(const std::string& name, int number, const cv::Mat& picture) const {
    cv::imwrite(folder.write(name + "/" + std::to_string(number) + ".png", ""), picture);
  }

  void make_parts() {
    for (int i = 0; i < 20; ++i) {
      save("train/good", i, patch("gravel", false));
      save("test/good", i, patch("gravel", true));
      cv::Mat part = patch("gravel", true);
      save("test-masks", i, damage(part, i % 2 == 0));
      save("test/defect", i, part);
      part = patch("gravel", false);
      save("masks", i, damage(part, i % 2 == 0));
      save("parts", i, part);
    }
  }

  std::string run(const std::string& script) const { return must_run(script, folder.path()); }
  double accuracy(const std::string& line) const {
    const std::string summary = run("radial launch " + line);
    return std::stod(summary.substr(summary.find("accuracy ") + 9));
  }

  TempDir folder;
  cv::RNG random{1};
};

TEST_CASE_FIXTURE(Surfaces, "folders of pictures become a model") {
  for (const std::string texture : {"brick", "grass", "gravel"}) {
    for (int i = 0; i < 20; ++i) {
      save("train/" + texture, i, patch(texture, false, {64 + i, 64}));
      save("test/" + texture, i, patch(texture, true, {64, 64 + i}));
    }
  }
  run("radial train -o m.yaml imagesrc location=train ! features ! rce");
  CHECK(accuracy("--compare imagesrc location=test ! model location=m.yaml ! score") >= 85);
  CHECK_HOLDS(shell("radial export m.yaml --format c -o out", folder.path()).err, "features0");
}

TEST_CASE_FIXTURE(Surfaces,
                  "good parts alone teach an inspection, and the overlay tints the defect") {
  make_parts();
  run("radial train -o m.yaml imagesrc location=train ! window size=32 ! features ! rce");
  CHECK(accuracy("imagesrc location=test ! model location=m.yaml ! verdict ! score") >= 90);

  run("radial launch --compare imagesrc location=test/defect/0.png ! model location=m.yaml hop=12 "
      "! overlay ! imagesink location=o.png");
  const cv::Scalar on_defect = cv::mean(
      cv::imread(folder / "o.png"), cv::imread(folder / "test-masks/0.png", cv::IMREAD_GRAYSCALE));
  CHECK(on_defect[2] > on_defect[1] + 50);
}

TEST_CASE_FIXTURE(Surfaces,
                  "masks teach an inspection, and score its tiles, through a crop and a bin") {
  make_parts();
  run("radial train -o m.yaml imagesrc location=parts ! digitize crop=4,2,120,188 bin=2 ! window "
      "name=w size=16 hop=8 ! features ! rce"
      "  imagesrc location=masks ! w.target");
  CHECK(accuracy("--compare imagesrc location=test/defect ! model location=m.yaml ! score name=s  "
                 "imagesrc location=test-masks ! s.target") >= 97);
  CHECK(accuracy("imagesrc location=test ! model location=m.yaml ! verdict ! score") >= 90);

  save("masks", 3, cv::Mat::zeros(5, 5, CV_8U));
  CHECK_HOLDS(shell("radial train -o m.yaml imagesrc location=parts ! window name=w ! features ! "
                    "rce  imagesrc location=masks ! w.target",
                    folder.path())
                  .err,
              "expected a mask of 128x192, found 5x5");
}

TEST_CASE_FIXTURE(Surfaces, "digitize crops, bins and greys as OpenCV does, on both backends") {
  const std::string photo = source_path("samples/photos/cat.jpg");
  cv::Mat grey;
  cv::cvtColor(cv::imread(photo), grey, cv::COLOR_BGR2GRAY);
  for (const int bin : {1, 2, 3, 7, 16}) {
    run("radial launch --compare imagesrc location='" + photo +
        "' ! digitize crop=5,9,211,130 bin=" + std::to_string(bin) + " ! imagesink location=o.png");
    cv::Mat expected;
    cv::resize(grey({5, 9, 211 / bin * bin, 130 / bin * bin}), expected, {211 / bin, 130 / bin}, 0,
               0, cv::INTER_AREA);
    // OpenCV rounds a half to even, which only an even bin can meet.
    CHECK(cv::norm(cv::imread(folder / "o.png", cv::IMREAD_GRAYSCALE), expected, cv::NORM_INF) <=
          1 - bin % 2);
  }
}

}  // namespace
}  // namespace radial::test
