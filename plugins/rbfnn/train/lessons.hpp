#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "plugins/rbfnn/train/examples.hpp"

namespace radial::rbfnn {

using Inputs = std::array<uint8_t, RBFNN_MAX_INPUTS>;

/// One pixel, as the network is shown it.
struct Lesson {
  Inputs inputs{};
  bool edge = false;
};

/// A bounded sample of the pixels that the stage scores, in random order.
///
/// With a `tolerance`, the edges are the ridges that lie so near a mark. `gradient` gets equal
/// numbers of edges, other ridges and other pixels; the other stages get them as they come, and
/// `pixels` also gets flat windows of every grey.
std::vector<Lesson> draw_lessons(const rbfnn_front& front, ExampleView examples, int tolerance,
                                 uint64_t seed);

}  // namespace radial::rbfnn
