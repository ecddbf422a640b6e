// Seeded models and pictures, and the reference's answer for them.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>

#include "plugins/rbfnn/reference/rbfnn_edges.h"
#include "plugins/rbfnn/train/raster.hpp"

namespace radial::rbfnn::test {

inline int between(std::mt19937& random, int least, int most) {
  return least + int(random() % unsigned(most - least + 1));
}

/// Waves under noise, cut off at black and white: flat areas, ties and the steepest edges.
inline Raster random_picture(std::mt19937& random, int width, int height) {
  Raster picture(width, height);
  const double amplitude = between(random, 20, 600);
  const int noise = between(random, 0, 3) * 8;
  const double period = between(random, 2, 9);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double wave = amplitude * std::sin(x / period + 2 * std::cos(y / period));
      picture.row(y)[x] =
          uint8_t(std::clamp(128 + int(wave) + between(random, -noise, noise), 0, 255));
    }
  }
  return picture;
}

inline rbfnn_model random_model(std::mt19937& random, rbfnn_stage_id stage) {
  const auto byte = [&](int least, int most) { return uint8_t(between(random, least, most)); };
  rbfnn_model model{.front = {uint8_t(stage), byte(0, RBFNN_MAX_BLUR), byte(0, RBFNN_MAX_BLUR)}};
  model.front.contrast = uint16_t(RBFNN_MAX_CONTRAST >> byte(0, 6));
  rbfnn_network& network = model.network;
  network = {rbfnn_stages[stage].input_count, byte(1, 6),
             byte(RBFNN_MIN_FRAME_BITS, RBFNN_MAX_FRAME_BITS),
             int16_t(between(random, -2000, 6000))};
  for (int j = 0; j < network.unit_count; ++j) {
    std::generate_n(network.units[j].centre, network.input_count, [&] { return byte(0, 255); });
    network.units[j].width = byte(5, RBFNN_MAX_WIDTH);
    network.units[j].weight = int16_t(between(random, -20000, RBFNN_MAX_WEIGHT));
  }
  model.gain = uint16_t(byte(8, 40) << (RBFNN_MAX_FRAME_BITS - network.frame_bits));
  model.invert = byte(0, 1);
  model.low = model.high = 1;
  return model;
}

inline Raster reference_result(const rbfnn_model& model, const rbfnn_image& image) {
  Raster result(image.width, image.height);
  std::vector<uint16_t> workspace(rbfnn_workspace_words(&model.front, image.width));
  rbfnn_detect(&model, image, result.bytes.data(), result.width, workspace.data());
  return result;
}

/// Makes the output binary, with thresholds among the strengths that `image` gets.
inline rbfnn_model with_thresholds_for(rbfnn_model model, const rbfnn_image& image) {
  rbfnn_model plain = model;
  plain.invert = 0;
  std::vector<uint8_t> strengths = reference_result(plain, image).bytes;
  std::erase(strengths, 0);
  std::ranges::sort(strengths);
  if (!strengths.empty()) {
    model.low = strengths[strengths.size() / 2];
    model.high = strengths[strengths.size() * 19 / 20];
  }
  model.binary = 1;
  return model;
}

/// Calls `check(model, image)` for strength and binary models of every stage, on awkward sizes.
template <class Check>
void for_random_cases(unsigned seed, Check check) {
  std::mt19937 random(seed);
  for (const rbfnn_stage_id stage : {RBFNN_PIXELS, RBFNN_GRADIENT, RBFNN_CONTEXT}) {
    for (const auto& [width, height] : {std::pair{1, 1},
                                        {2, 2},
                                        {5, 3},
                                        {1, 70},
                                        {64, 1},
                                        {31, 9},
                                        {63, 12},
                                        {65, 90},
                                        {128, 7},
                                        {197, 40}}) {
      // A region of a wider picture, which ends where the memory does.
      const Raster picture = random_picture(random, width + 3, height);
      const rbfnn_image region{picture.bytes.data() + 3, width, height, picture.width};
      const rbfnn_model model = random_model(random, stage);
      check(model, region);
      check(with_thresholds_for(model, region), region);
    }
  }
}

}  // namespace radial::rbfnn::test
