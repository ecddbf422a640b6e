// Seeded inputs with something to learn in them, and with the values that break kernels.
#pragma once

#include <cmath>
#include <deque>
#include <initializer_list>
#include <radial/input.hpp>
#include <random>
#include <string>
#include <vector>

namespace radial::test {

/// It owns what its examples view.
class MadeUpInputs {
 public:
  static constexpr int kClasses = 3;

  explicit MadeUpInputs(unsigned seed) : random_(seed) {}

  int between(int least, int most) { return least + int(random_() % unsigned(most - least + 1)); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, int(choices.size()) - 1)];
  }

  /// Each class has its own level and pitch in each channel. `wild` rows also have values that are
  /// missing or far out of range.
  Samples rows(int kind, int count, int channels, bool wild) {
    std::vector<double>& values = values_.emplace_back();
    for (int row = 0; row < count; ++row) {
      for (int channel = 0; channel < channels; ++channel) {
        const double level = (kind + 1) * (channel + 2) % 5;
        const double wave = std::sin(0.3 * (kind + 1) * row + channel);
        values.push_back(level + wave + between(-500, 500) / 1000.0);
        if (wild && between(0, 49) == 0) values.back() = one_of<double>({NAN, 1e30, -1e30, 0});
      }
    }
    return {.values = values, .channels = size_t(channels), .label = label(kind)};
  }

  /// Noisy stripes, of a width that tells the class, with a few black and white pixels. It is a
  /// view into a wider picture.
  LabelledImage picture(int kind, int width, int height) {
    Image image = pool_.take(width + between(0, 3), height,
                             one_of({Layout::grey, Layout::bgr, Layout::rgba}));
    image.width = width;
    const int samples = channel_count(image.layout);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width * samples; ++x) {
        const int shade = 40 + (x / samples + y / 3) / (5 + 2 * kind) % 2 * 150 + between(0, 20);
        image.row(y)[x] = uint8_t(between(0, 199) == 0 ? one_of({0, 255}) : shade);
      }
    }
    return {image, label(kind)};
  }

  /// Marks the borders of such a picture's stripes.
  LabelledImage borders(int kind, int width, int height) {
    Image mask = pool_.take(width, height);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) mask.row(y)[x] = (x + y / 3) % (5 + 2 * kind) == 0 ? 255 : 0;
    }
    return {mask};
  }

 private:
  static std::string label(int kind) { return "class" + std::to_string(kind); }

  std::mt19937 random_;  // without distributions, which differ between standard libraries
  std::deque<std::vector<double>> values_;
  ImagePool pool_;
};

}  // namespace radial::test
