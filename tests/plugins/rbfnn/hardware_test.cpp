#include <doctest/doctest.h>

#include "plugins/rbfnn/hardware/chip_config.hpp"
#include "plugins/rbfnn/hardware/chip_detector.hpp"
#include "plugins/rbfnn/hardware/chip_rules.hpp"
#include "plugins/rbfnn/train/hybrid.hpp"
#include "tests/plugins/rbfnn/random_models.hpp"

namespace radial::rbfnn::test {
namespace {

TEST_CASE("the chip gives the reference's bytes, with any lanes and with skipping") {
  ChipUsage plain;
  ChipUsage skipping;
  for (unsigned seed = 0; seed < 2; ++seed) {
    for_random_cases(seed, [&](const rbfnn_model& model, const rbfnn_image& image) {
      INFO("stage ", +model.front.stage, ", binary ", +model.binary, ", width ", image.width);
      const Raster expected = reference_result(model, image);
      for (ChipDetector& chip : std::array{ChipDetector(model, 1, false, plain),
                                           ChipDetector(model, 19, true, skipping)}) {
        Raster found(image.width, image.height);
        chip.detect(image, {found.bytes.data(), found.width});
        CHECK(found.bytes == expected.bytes);
      }
    });
  }
  CHECK(skipping.counters.skipped > plain.counters.skipped);
}

TEST_CASE("the paper's design takes 256 clocks a pixel") {
  std::mt19937 random(1);
  rbfnn_model model = random_model(random, RBFNN_PIXELS);
  model.network.frame_bits = 8;
  const auto cycles = [&](int height) {
    ChipUsage usage;
    Raster out(40, height);
    ChipDetector(model, 1, false, usage)
        .detect(random_picture(random, 40, height).view(), {out.bytes.data(), out.width});
    return usage.cycles;
  };
  CHECK(cycles(20) - cycles(10) == 400 * 256);
}

TEST_CASE("the learning blocks end with the network that software learns") {
  std::mt19937 random(2);
  for (const NetworkPlan plan : {NetworkPlan{RBFNN_PIXELS, 4, 8, 7, false},
                                 {RBFNN_GRADIENT, 5, 4, 5, false},
                                 {RBFNN_CONTEXT, 6, 6, 8, true}}) {
    std::vector<Lesson> lessons(700);
    for (Lesson& lesson : lessons) {
      std::generate_n(lesson.inputs.begin(), rbfnn_stages[plan.stage].input_count,
                      std::ref(random));
      lesson.edge = lesson.inputs[0] > lesson.inputs[2];
    }
    SoftwareRules software;
    const rbfnn_network expected = learn_network(plan, lessons, software);
    ChipRules chip(shape_of(expected));
    const auto found = parameters_of(learn_network(plan, lessons, chip));
    CHECK(found.centres == parameters_of(expected).centres);
    CHECK(found.weights == parameters_of(expected).weights);
    CHECK(found.weights != hw::rbfnn::Weights{});
    CHECK(chip.cycles().weights > int64_t(lessons.size()) * (2 << plan.frame_bits));
  }
}

}  // namespace
}  // namespace radial::rbfnn::test
