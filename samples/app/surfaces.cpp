// Shows a video with its edges and each tile's class, and learns a new class while it runs.
//
//   surfaces MODEL SOURCE SINK [CLASS X,Y,WIDTH,HEIGHT]
//
// SOURCE and SINK are GStreamer descriptions, such as v4l2src and autovideosink. What that area
// shows in the tenth frame is taught as CLASS, and the model is saved as taught.yaml.
#include <cstdio>
#include <iostream>
#include <map>
#include <opencv2/core.hpp>
#include <optional>
#include <radial/radial.hpp>
#include <string>

namespace {

constexpr int64_t kLessonFrame = 10;

struct Lesson {
  std::string name;
  cv::Rect area;
};

radial::Pipeline make_analysis(const std::string& model, const std::string& source) {
  radial::Description description = radial::Description::parse(
      "gstsrc name=video ! appsink name=frame "
      "video. ! rbfnn ! appsink name=edges "
      "video. ! model name=surfaces ! appsink name=labels "
      "surfaces. ! overlay ! appsink name=painted");
  description.set("video.pipeline=" + source);
  description.set("surfaces.location=" + model);
  return radial::Pipeline(description);
}

cv::Mat draw(const radial::Result& result) {
  cv::Mat picture = result.from("painted").image();
  cv::add(picture, cv::Scalar::all(70), picture, result.from("edges").image());
  return picture;
}

void print_tally(const radial::Result& result) {
  std::map<std::string, int> tiles;
  for (const radial::Label& label : result.labels())
    ++tiles[label.status == radial::Status::unknown ? "unknown" : label.name];
  std::cout << "frame " << result.number() << ':';
  for (const auto& [name, count] : tiles) std::cout << ' ' << name << '=' << count;
  std::cout << '\n';
}

void watch(radial::Pipeline& analysis, const std::string& sink,
           const std::optional<Lesson>& lesson) {
  auto display = radial::Pipeline::parse("appsrc ! gstsink");
  display.set("gstsink0.pipeline", sink);

  analysis.on_result([&](const radial::Result& result) {
    display.process(draw(result), result.time());
    print_tally(result);
    if (lesson && result.number() == kLessonFrame) {
      analysis.teach(result.from("frame").image()(lesson->area), lesson->name);
      analysis.save("taught.yaml");
    }
  });
  const radial::RunReport report = analysis.run();
  display.finish();
  if (!report.failures.empty()) throw radial::Error(report.failures[0].message);
}

std::optional<Lesson> parse_lesson(const char* name, const char* area) {
  cv::Rect rect;
  if (std::sscanf(area, "%d,%d,%d,%d", &rect.x, &rect.y, &rect.width, &rect.height) != 4) return {};
  return Lesson{name, rect};
}

}  // namespace

int main(int argc, char** argv) try {
  const std::optional<Lesson> lesson = argc == 6 ? parse_lesson(argv[4], argv[5]) : std::nullopt;
  if (argc != 4 && !lesson) {
    std::cerr << "usage: surfaces MODEL SOURCE SINK [CLASS X,Y,WIDTH,HEIGHT]\n";
    return 2;
  }
  radial::Pipeline analysis = make_analysis(argv[1], argv[2]);
  watch(analysis, argv[3], lesson);
} catch (const std::exception& error) {
  std::cerr << "surfaces: " << error.what() << '\n';
  return 1;
}
