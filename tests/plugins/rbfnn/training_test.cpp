#include <functional>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "plugins/rbfnn/train/examples.hpp"
#include "tests/plugins/rbfnn/edge_runs.hpp"
#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"

namespace radial::rbfnn::test {
namespace {

const std::string kTrainPhotos = source_path("samples/photos/c*.jpg");
const std::string kTestPhoto = source_path("samples/photos/astronaut.jpg");

TEST_CASE("the trainer finds any Canny teacher's blur and thresholds") {
  const TempDir folder;
  for (const std::string teacher :
       {"canny blur=0 low=100 high=200", "canny blur=0.8 low=30 high=90",
        "canny blur=2.2 low=20 high=60"}) {
    INFO(teacher);
    train_edges(folder / "m.yaml", kTrainPhotos, "", teacher);
    CHECK(score_edges(kTestPhoto, model_at(folder / "m.yaml"), teacher).number("f1") >= 0.99);
  }
}

TEST_CASE("the paper's network beats a blank page, and refining improves it") {
  const TempDir folder;
  const auto score = [&](const std::string& settings) {
    train_edges(folder / "m.yaml", kTrainPhotos, "inputs=pixels " + settings,
                "canny blur=0 low=100 high=200");
    return score_edges(kTrainPhotos, model_at(folder / "m.yaml"), "canny blur=0 low=100 high=200");
  };
  const NodeReport plain = score("");
  CHECK(plain.number("nmse") < plain.number("blank_nmse"));
  CHECK(score("refine=true").number("nmse") < plain.number("nmse"));
}

TEST_CASE("the paper's network finds no edge in a flat grey that its photo lacks") {
  const TempDir folder;
  train_edges(folder / "m.yaml", source_path("samples/photos/cat.jpg"), "inputs=pixels", "canny");
  Pipeline strengths = Pipeline::parse("appsrc ! " + model_at(folder / "m.yaml") + " ! appsink");
  for (const int grey : {0, 255}) {
    CHECK(cv::mean(strengths.process(cv::Mat(3, 3, CV_8U, grey)).image())[0] < 128);
  }
}

TEST_CASE("training on the chip writes the same model, and traces the learning blocks") {
  const TempDir folder;
  train_edges(folder / "software.yaml", kTestPhoto, "tf=64", "canny");
  const RunReport run =
      train_edges(folder / "hardware.yaml", kTestPhoto,
                  "tf=64 backend=hardware trace=" + folder / "learn.vcd", "canny");
  CHECK(radial::test::read_bytes(folder / "hardware.yaml") ==
        radial::test::read_bytes(folder / "software.yaml"));
  CHECK(run.node("last").number("kmeans_cycles") > 0);
  const std::string header = radial::test::must_run("grep '^$var' learn.vcd", folder.path());
  for (const char* signal : {" N0 ", " R1_0 ", " R2_0 ", " c0 ", " Tf ", " Tw ", " dW0 ", " W0 "}) {
    CHECK_HOLDS(header, signal);
  }
}

/// Synthetic scenes: discs on a background of strong, fine texture. Only the discs are outlined.
class Scenes {
 public:
  using Style = std::function<cv::Mat(const cv::Mat& outlines)>;

  Scenes() {
    std::filesystem::create_directory(photos());
    std::filesystem::create_directory(folder_ / "masks");
    cv::RNG random(1);
    for (const char* name : {"a", "b", "c"}) {
      cv::Mat photo(120, 160, CV_8U);
      random.fill(photo, cv::RNG::UNIFORM, 0, 256);
      cv::Mat outlines = cv::Mat::zeros(photo.size(), CV_8U);
      for (const int x : {40, 115}) {
        const cv::Point centre(x, random.uniform(40, 80));
        cv::circle(photo, centre, 30, x < 80 ? 70 : 190, cv::FILLED);
        cv::circle(outlines, centre, 30, 255);
      }
      cv::imwrite(photos() + "/" + name + ".png", photo);
      outlines_.emplace_back(name, outlines);
    }
    save_masks([](const cv::Mat& outlines) { return outlines; });
  }

  std::string photos() const { return folder_ / "photos"; }
  std::string masks() const { return images(folder_ / "masks"); }
  std::string model() const { return folder_ / "model.yaml"; }
  const std::filesystem::path& path() const { return folder_.path(); }

  void save_masks(const Style& style) const {
    for (const auto& [name, outlines] : outlines_) {
      cv::imwrite(folder_ / ("masks/" + name + ".png"), style(outlines));
    }
  }

  std::string learn() const {
    train_edges(model(), photos(), "", masks());
    return radial::test::read_bytes(model());
  }
  std::string refusal() const {
    return radial::test::message_of<Error>([&] { learn(); });
  }

 private:
  TempDir folder_;
  std::vector<std::pair<std::string, cv::Mat>> outlines_;
};

TEST_CASE("context learns outlines that the gradient alone cannot tell from texture") {
  const Scenes scenes;
  radial::test::must_run(
      "radial train -o model.yaml \"$PIPELINES/train-masks.yaml\" --set photos=photos --set "
      "masks=masks",
      scenes.path());
  CHECK(score_edges(scenes.photos(), model_at(scenes.model()), scenes.masks(), 3).number("f1") >
        0.95);
  CHECK(score_edges(scenes.photos(), "canny", scenes.masks(), 3).number("f1") < 0.5);
}

cv::Mat converted(const cv::Mat& outlines, int type, double scale) {
  cv::Mat result;
  outlines.convertTo(result, type, scale);
  return result;
}

cv::Mat strokes(const cv::Mat& outlines, const cv::Scalar& page, const cv::Scalar& ink, int type) {
  return cv::Mat(outlines.size(), type, page).setTo(ink, outlines);
}

TEST_CASE("a mask teaches the same model however it was saved") {
  const Scenes scenes;
  const std::string expected = scenes.learn();
  const std::pair<std::string, Scenes::Style> styles[] = {
      {"0 and 1", [](const cv::Mat& m) { return converted(m, CV_8U, 1 / 255.0); }},
      {"0 and 1 in 16 bits", [](const cv::Mat& m) { return converted(m, CV_16U, 1 / 255.0); }},
      {"black on white", [](const cv::Mat& m) { return cv::Mat(~m); }},
      {"red on white",
       [](const cv::Mat& m) {
         return strokes(m, {255, 255, 255}, {0, 0, 255}, CV_8UC3);
       }},
      {"black on a clear layer",
       [](const cv::Mat& m) {
         return strokes(m, {}, {0, 0, 0, 255}, CV_8UC4);
       }},
      {"white on a clear layer",
       [](const cv::Mat& m) { return strokes(m, {}, cv::Scalar::all(255), CV_8UC4); }},
      {"shares of annotators", [](const cv::Mat& m) {
         cv::Mat shares = m.clone();
         shares.colRange(0, 80) /= 6;
         return shares;
       }}};
  for (const auto& style : styles) {
    INFO(style.first);
    scenes.save_masks(style.second);
    CHECK(scenes.learn() == expected);
  }
}

TEST_CASE("targets that cannot teach are refused, with the cause") {
  const Scenes scenes;
  scenes.save_masks([](const cv::Mat& m) { return m.rowRange(0, 100); });
  CHECK_HOLDS(scenes.refusal(), "expected a mask of 160x120, like the picture; found 160x100");
  scenes.save_masks([](const cv::Mat& m) { return cv::Mat(m * 0); });
  CHECK_HOLDS(scenes.refusal(), "the targets have no edges");
  scenes.save_masks([](const cv::Mat& m) {
    cv::Mat filled;
    cv::dilate(m, filled, cv::Mat::ones(21, 21, CV_8U));
    return filled;
  });
  CHECK_HOLDS(scenes.refusal(), "found filled regions");
  scenes.save_masks([](const cv::Mat& m) { return m; });
  std::filesystem::remove(scenes.path() / "masks/b.png");
  CHECK_HOLDS(scenes.refusal(), "b.png");
  std::filesystem::remove(scenes.path() / "photos/b.png");
  for (const char* name : {"/a.png", "/c.png"})
    cv::imwrite(scenes.photos() + name, cv::Mat(120, 160, CV_8U, 90));
  CHECK_HOLDS(scenes.refusal(), "found none of the targets' edges");
  CHECK_HOLDS(radial::test::message_of<UsageError>([&] {
                radial::train(Description::parse(images(scenes.photos()) + " ! rbfnn"),
                              scenes.model());
              }),
              "rbfnn0.target");
  CHECK_FALSE(std::filesystem::exists(scenes.model()));
}

TEST_CASE("the training sample is bounded, and keeps what little is marked") {
  Examples examples(0);
  const Raster blank(1000, 1000);
  Raster marked = blank;
  marked.row(900)[900] = 1;
  for (int image = 0; image < 30; ++image) examples.add(blank.view(), image == 3 ? marked : blank);
  size_t pixels = 0;
  for (const Example& example : examples.all()) pixels += example.grey.bytes.size();
  CHECK(pixels <= Examples::kPixels);
  CHECK(pixels > Examples::kPixels / 2);
  CHECK(examples.has_marks());
}

}  // namespace
}  // namespace radial::rbfnn::test
