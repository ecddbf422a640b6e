// api_door NODES FILE frames WIDTH HEIGHT         feeds raw BGR frames to Pipeline::process()
// api_door NODES FILE rows CHANNELS BLOCK [RATE]  feeds doubles, BLOCK rows a call
#include <cstdio>
#include <fstream>
#include <radial/radial.hpp>
#include <string>
#include <vector>

namespace {

void feed_frames(radial::Pipeline& pipeline, std::istream& file, int width, int height) {
  radial::Image frame{.width = width,
                      .height = height,
                      .layout = radial::Layout::bgr,
                      .stride = ptrdiff_t{3} * width};
  std::vector<uint8_t> pixels(frame.row_bytes() * size_t(height));
  frame.pixels = pixels.data();
  while (file.read(reinterpret_cast<char*>(pixels.data()), std::ssize(pixels)))
    pipeline.process(frame);
}

void feed_rows(radial::Pipeline& pipeline, std::istream& file, size_t channels, size_t block) {
  std::vector<double> values(channels * block);
  while (file.read(reinterpret_cast<char*>(values.data()), std::ssize(values) * 8).gcount() > 0) {
    values.resize(size_t(file.gcount()) / 8);
    pipeline.process(radial::Samples{.values = values, .channels = channels});
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  const std::string source = words.size() > 6 ? "appsrc rate=" + words[6] : "appsrc";
  auto pipeline = radial::Pipeline::parse(source + " ! " + words.at(1) + " ! appsink");
  std::ifstream file(words.at(2), std::ios::binary);
  if (words.at(3) == "frames") {
    feed_frames(pipeline, file, std::stoi(words.at(4)), std::stoi(words.at(5)));
  } else {
    feed_rows(pipeline, file, std::stoul(words.at(4)), std::stoul(words.at(5)));
  }
  pipeline.finish();
} catch (const std::exception& error) {
  std::fprintf(stderr, "api_door: %s\n", error.what());
  return 1;
}
