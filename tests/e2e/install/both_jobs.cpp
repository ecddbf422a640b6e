// Both main jobs, by a program that has nothing but Radial's public headers and no OpenCV.
#include <algorithm>
#include <iostream>
#include <radial/radial.hpp>
#include <vector>

int main() try {
  constexpr int kSide = 32;
  std::vector<uint8_t> step(size_t{kSide} * kSide, 20);
  std::fill(step.begin() + kSide * kSide / 2, step.end(), 200);
  const radial::Image frame{
      .width = kSide, .height = kSide, .stride = kSide, .pixels = step.data()};
  const radial::Image edges =
      radial::Pipeline::parse("appsrc ! rbfnn ! appsink").process(frame).pixels();
  std::cout << std::count(edges.pixels, edges.pixels + step.size(), 255) << " edge pixels\n";

  radial::train(radial::Description::parse("testsrc rows=16 ! rce neurons=8"), "model.yaml");
  auto classifier = radial::Pipeline::parse("appsrc ! model location=model.yaml ! appsink");
  std::cout << classifier.process(std::vector{1.3, 2.3, 0.3}).labels().at(0).name << '\n';
} catch (const radial::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
