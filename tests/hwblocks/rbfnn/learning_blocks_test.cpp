#include <doctest/doctest.h>

#include <vector>

#include "hwblocks/rbfnn/kmeans.hpp"
#include "hwblocks/rbfnn/weight_update.hpp"

namespace radial::hw::rbfnn {
namespace {

/// Returns whether a centre moved.
bool run_pass(KMeans& block, const std::vector<uint8_t>& values) {
  for (size_t i = 0; i < values.size(); ++i) {
    REQUIRE(block.ready());
    block.tick({.member = {true, {{values[i]}, i + 1 == values.size()}}});
  }
  while (!block.out().valid) block.tick({});
  const bool moved = block.out().data;
  block.tick({});
  return moved;
}

TEST_CASE("K-means takes a sample a clock, and averages a power of two of each cluster") {
  KMeans block({.inputs = 1, .units = 3});
  for (uint8_t unit = 0; unit < 3; ++unit) {
    block.tick({.write = {true, {unit, {uint8_t(20 + 100 * unit)}}}});
  }
  // 70 lies midway and joins the lower centre. That cluster's fifth member is left out.
  const std::vector<uint8_t> values{10, 70, 71, 12, 110, 15, 0};
  CHECK(run_pass(block, values));
  CHECK(block.centres()[0][0] == (10 + 70 + 12 + 15) / 4);
  CHECK(block.centres()[1][0] == (71 + 110) / 2);
  CHECK(block.centres()[2][0] == 220);
  CHECK(run_pass(block, values));
  CHECK_FALSE(run_pass(block, values));
}

/// Returns the clocks taken.
int teach_block(WeightUpdate& block, const WeightUpdate::Lesson& lesson) {
  const Weights before = block.weights();
  block.tick({.lesson = {true, lesson}});
  int clocks = 1;
  for (; !block.tw(); ++clocks) block.tick({});
  CHECK(block.weights() == before);
  block.tick({});
  CHECK(block.ready());
  return clocks + 1;
}

TEST_CASE("the weights follow equation 4, and change only on Tw") {
  WeightUpdate block({.units = 2});
  CHECK(teach_block(block, {.output = 28, .target = 128, .rate = 6, .pulses = {200, 0, 255}}) ==
        257);
  CHECK(block.weights() == Weights{39, 0, 49});  // 100 x 2^6 x pulses / 2^15
  teach_block(block, {.output = 50, .target = 0, .rate = 8, .pulses = {10, 100, 255}});
  CHECK(block.weights() == Weights{36, -39, -50});
}

TEST_CASE("the shifted error and the weights saturate") {
  WeightUpdate block({.units = 1});
  block.tick({.write = {true, {0, 32700}}});
  teach_block(block, {.output = -32768, .target = 255, .rate = 15, .pulses = {255, 255}});
  CHECK(block.weights() == Weights{kMaxWeight, 254});
}

}  // namespace
}  // namespace radial::hw::rbfnn
