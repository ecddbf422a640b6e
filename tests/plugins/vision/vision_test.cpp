#include <doctest/doctest.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <radial/pipeline.hpp>

#include "tests/plugins/vision/made_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

struct PictureFolder {
  std::string save(const std::string& name, const cv::Mat& picture) const {
    return folder.write(name, encoded(std::filesystem::path(name).extension(), picture));
  }
  RunReport run(const std::string& input, const std::string& nodes,
                const std::string& output) const {
    return Pipeline::parse("imagesrc location='" + folder / input + "' ! " + nodes +
                           " ! imagesink location='" + folder / output + "'")
        .run();
  }
  cv::Mat through(const std::string& input, const std::string& nodes = "identity") const {
    REQUIRE(run(input, nodes, "result.png").succeeded());
    return cv::imread(folder / "result.png", cv::IMREAD_UNCHANGED);
  }

  TempDir folder;
  cv::Mat photo =
      cv::imread(source_path("samples/photos/coffee.jpg"))(cv::Rect(200, 50, 121, 90)).clone();
};

TEST_CASE_FIXTURE(PictureFolder, "pixels survive exactly, at any size and depth") {
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(5, 3), cv::Size(67, 2)}) {
    for (const int type : {CV_8UC1, CV_8UC3, CV_16UC1, CV_16UC3}) {
      cv::Mat picture(size, type);
      cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, CV_MAT_DEPTH(type) == CV_8U ? 256 : 65536);
      save("in.png", picture);
      CHECK(same_pixels(through("in.png"), picture));
    }
  }
}

TEST_CASE_FIXTURE(PictureFolder, "an extension in capitals keeps 16 bits too") {
  const cv::Mat deep = noise_picture({5, 3}, CV_16UC1);
  save("in.png", deep);
  REQUIRE(run("in.png", "identity", "OUT.PNG").succeeded());
  CHECK(same_pixels(cv::imread(folder / "OUT.PNG", cv::IMREAD_UNCHANGED), deep));
}

TEST_CASE_FIXTURE(PictureFolder, "canny is OpenCV's, on 8 bits and on 10 bits in 16") {
  cv::Mat grey;
  cv::Mat sharp;
  cv::Mat soft;
  cv::cvtColor(photo, grey, cv::COLOR_BGR2GRAY);
  cv::Canny(grey, sharp, 100, 200);
  cv::GaussianBlur(grey, grey, {5, 5}, 1.4);
  cv::Canny(grey, soft, 50, 100);
  REQUIRE(cv::countNonZero(soft) > 100);

  save("in.png", photo);
  CHECK(same_pixels(through("in.png", "canny blur=0 low=100 high=200"), sharp));
  CHECK(same_pixels(through("in.png", "canny"), soft));
  cv::Mat deep;
  photo.convertTo(deep, CV_16U, 4);
  save("deep.png", deep);
  CHECK(same_pixels(through("deep.png", "canny"), soft));
}

TEST_CASE_FIXTURE(PictureFolder, "what is transparent shows as white") {
  save("ink.png", cv::Mat_<cv::Vec4b>({1, 3}, {{0, 0, 0, 0}, {10, 20, 30, 255}, {0, 0, 0, 128}}));
  CHECK(same_pixels(through("ink.png"),
                    cv::Mat_<cv::Vec3b>({1, 3}, {{255, 255, 255}, {10, 20, 30}, {127, 127, 127}})));
}

TEST_CASE_FIXTURE(PictureFolder, "bad files fail by name, and the batch goes on") {
  const std::string jpeg = read_bytes(save("in/good.jpg", photo));
  const std::string png = read_bytes(save("in/good2.png", photo));
  folder.write("in/half.jpg", jpeg.substr(0, jpeg.size() / 2));
  folder.write("in/half2.png", png.substr(0, png.size() / 2));
  folder.write("in/nothing.jpg", "");
  folder.write("in/text.jpg", "not a picture");
  folder.write("in/trailer.jpg", jpeg + "a phone's own data");

  const RunReport report = run("in", "canny", "out/");
  const char* causes[] = {"half.jpg: the file is cut short", "half2.png: the file is cut short",
                          "nothing.jpg: the file is empty",
                          "text.jpg: it is damaged, or no picture"};
  REQUIRE(report.failures.size() == std::size(causes));
  for (size_t i = 0; i < std::size(causes); ++i) CHECK_HOLDS(report.failures[i].message, causes[i]);
  CHECK(std::distance(std::filesystem::directory_iterator(folder / "out"), {}) == 3);
}

TEST_CASE_FIXTURE(
    PictureFolder,
    "an output that is an input, or that two items share, is refused before any is written") {
  const std::string before = read_bytes(save("in/a.png", photo));
  save("in/b.png", photo);
  save("in/b.jpg", photo);
  std::filesystem::create_directory_symlink(folder / "in", folder / "alias");
  CHECK_HOLDS(message_of<UsageError>([&] { run("in/*.png", "canny", "alias/{stem}.png"); }),
              "an input of this run");
  CHECK_HOLDS(message_of<UsageError>([&] { run("in/*.png", "canny", "one.png"); }),
              "would both be written to");
  CHECK_HOLDS(message_of<UsageError>([&] { run("in", "canny", "out/{stem}.png"); }),
              "would both be written to");
  CHECK(read_bytes(folder / "in/a.png") == before);
  CHECK_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_CASE_FIXTURE(PictureFolder, "resize keeps the proportions unless it is given both sides") {
  save("in.png", photo(cv::Rect(0, 0, 120, 90)));
  CHECK(through("in.png", "resize width=40").size() == cv::Size(40, 30));
  CHECK(through("in.png", "resize scale=2").size() == cv::Size(240, 180));
  CHECK(through("in.png", "resize width=7 height=9").size() == cv::Size(7, 9));
}

TEST_CASE_FIXTURE(PictureFolder,
                  "score gives F1 and NMSE as worked out by hand, for either polarity") {
  cv::Mat truth = cv::Mat::zeros(10, 10, CV_8U);
  truth.col(4) = 255;
  cv::Mat found = cv::Mat::zeros(10, 10, CV_8U);
  found(cv::Rect(4, 0, 1, 5)) = 255;  // five right, one two pixels off, one far off
  found.at<uint8_t>(9, 6) = found.at<uint8_t>(0, 9) = 255;
  const auto score = [&](const cv::Mat& result, const cv::Mat& target,
                         const std::string& tolerance) {
    return Pipeline::parse("imagesrc location='" + save("r.png", result) +
                           "' ! score name=s tolerance=" + tolerance + " imagesrc location='" +
                           save("t.png", target) + "' ! s.target")
        .run()
        .node("s");
  };
  for (const NodeReport& exact : {score(found, truth, "0"), score(255 - found, truth / 255, "0"),
                                  score(found, 255 - truth, "0")}) {
    CHECK(exact.number("precision") == doctest::Approx(5.0 / 7));
    CHECK(exact.number("recall") == doctest::Approx(0.5));
    CHECK(exact.number("f1") == doctest::Approx(10.0 / 17));
    CHECK(exact.number("nmse") == doctest::Approx(7.0 / 93));
    CHECK(exact.number("blank_nmse") == doctest::Approx(0.1));
  }
  const NodeReport near = score(found, truth, "2");
  CHECK(near.number("precision") == doctest::Approx(6.0 / 7));
  CHECK(near.number("recall") == doctest::Approx(0.8));
}

}  // namespace
}  // namespace radial::test
