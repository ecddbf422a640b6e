// The vector and the clocked features against the reference.
#include <array>
#include <bit>
#include <random>

#include "plugins/features/signal/clocked_features.hpp"
#include "plugins/features/signal/vector_features.hpp"
#include "tests/plugins/features/signal_reference.hpp"
#include "tests/support/simd.hpp"

namespace radial::features {
namespace {

template <class Features>
Raw by_backend(Features features, const SignalPlan& plan, const Samples& rows) {
  Raw raw(plan.names.size());
  if (plan.points) {
    features.of_points(rows, raw.data());
  } else {
    const Stretch all{0, rows.size() / plan.zero.size()};
    features.load(rows, {&all, 1});
    features.of_window(0, raw.data());
  }
  return raw;
}

void check_backends(const SignalPlan& plan, const Samples& rows, uint32_t lanes = 8) {
  const Raw expected = by_reference(plan, rows);
  test::for_each_simd_target(
      [&] { CHECK(by_backend(VectorFeatures(plan), plan, rows) == expected); });
  hw::sensor::Meter meter;
  CHECK(by_backend(ClockedFeatures(plan, lanes, meter), plan, rows) == expected);
}

/// Noise of any loudness and offset, constants, full-scale square waves, and bursts in silence.
Samples awkward_signal(std::mt19937& random, size_t channels, size_t length) {
  Samples rows(channels * length);
  for (size_t channel = 0; channel < channels; ++channel) {
    const unsigned shape = random() % 6;
    const int span = 1 << random() % 17;
    const int offset = static_cast<int>(random() % 40000) - 20000;
    const size_t period = 1 + random() % 40;
    for (size_t at = 0; at < length; ++at) {
      int value = offset + static_cast<int>(random() % span) - span / 2;
      if (shape == 0) value = at / period % 2 ? 32767 : -32767;
      if (shape == 1) value = at == period ? 32767 : -32767;
      if (shape == 2 && (3 * at < length || 4 * at > 3 * length)) value = offset;
      rows[at * channels + channel] = static_cast<int16_t>(std::clamp(value, -32767, 32767));
    }
  }
  return rows;
}

TEST_CASE("both backends give the reference's features of any window") {
  std::mt19937 random(1);
  for (uint32_t trial = 0; trial < 120; ++trial) {
    const uint32_t length = trial < 40 ? trial + 1 : 1 + random() % 700;
    const size_t channels = 1 + random() % 8;
    SignalDesign design =
        design_for({FeatureKind::statistics, FeatureKind::correlations, FeatureKind::bands},
                   channels, trial % 7 ? length : 0);
    design.bands = 1 + random() % 20;
    INFO("trial ", trial);
    check_backends(SignalPlan(design), awkward_signal(random, channels, length), 1 + random() % 40);
  }
}

TEST_CASE("both backends give the reference's mel bands and cepstra") {
  std::mt19937 random(2);
  for (uint32_t trial = 0; trial < 30; ++trial) {
    SignalDesign design = design_for({FeatureKind::mel, FeatureKind::cepstra}, 1 + trial % 2, 0);
    design.rate = std::array{100.0, 8000.0, 11025.0, 16000.0, 48000.0}[trial % 5];
    design.mels = 2 + random() % 127;
    design.steps = 1 + random() % 9;
    design.trim = trial % 3 * 20;
    INFO("trial ", trial);
    check_backends(SignalPlan(design),
                   awkward_signal(random, design.channels.size(), 1 + random() % 3000));
  }
}

TEST_CASE("the vector transform gives the reference's at every length of frame") {
  std::mt19937 random(3);
  for (uint32_t frame = 64; frame <= 1024; frame += frame < 600 ? 4 : 8) {
    SignalDesign design = design_for({FeatureKind::mel}, 2, 0);
    design.rate = frame * 40;
    design.mels = 64;
    const SignalPlan plan(design);
    REQUIRE(plan.spectra[0].view().frame == frame);
    // Lone peaks at a sample's mirror images are what comes nearest to overflowing a fold.
    Samples rows = awkward_signal(random, 2, frame);
    const uint32_t period = frame >> std::min(std::countr_zero(frame) - 1, 3);
    for (uint32_t at = 0; at < frame; ++at) {
      rows[2 * at] = at % period == 0 || (at + 1) % period == 0 ? 32767 : -32767;
    }
    INFO("frame ", frame);
    const Raw expected = by_reference(plan, rows);
    test::for_each_simd_target(
        [&] { CHECK(by_backend(VectorFeatures(plan), plan, rows) == expected); });
  }
}

TEST_CASE("a window's features do not depend on the windows beside it in a packet") {
  std::mt19937 random(8);
  const SignalPlan plan(design_for({FeatureKind::statistics, FeatureKind::correlations,
                                    FeatureKind::bands, FeatureKind::cepstra},
                                   3, 0));
  const Samples rows = awkward_signal(random, 3, 2000);
  std::vector<Stretch> windows;
  std::vector<Raw> expected;
  while (windows.size() < 80) {
    const auto [first, length] = windows.emplace_back(Stretch{random() % 1400, 1 + random() % 600});
    expected.push_back(by_reference(plan, {&rows[3 * first], &rows[3 * (first + length)]}));
  }
  test::for_each_simd_target([&] {
    VectorFeatures features(plan);
    features.load(rows, windows);
    Raw raw(plan.names.size());
    for (size_t index = 0; index < windows.size(); ++index) {
      features.of_window(index, raw.data());
      CHECK(raw == expected[index]);
    }
  });
}

TEST_CASE("the longest window overflows nothing") {
  Samples rows(RADIAL_MAX_SAMPLES, 32767);
  std::fill_n(rows.begin(), rows.size() / 2, -32767);
  const SignalPlan plan(design_for({FeatureKind::statistics}, 1, RADIAL_MAX_SAMPLES));
  check_backends(plan, rows);
  CHECK(by_reference(plan, rows)[RADIAL_DEVIATION] / 256.0 ==
        doctest::Approx(32767).epsilon(0.002));
}

TEST_CASE("both backends give the reference's features of any point set") {
  std::mt19937 random(7);
  for (uint32_t trial = 0; trial < 200; ++trial) {
    const uint32_t dimensions = 1 + trial % 4;
    SignalDesign design = design_for({FeatureKind::points}, dimensions * (1 + random() % 6), 0);
    design.dimensions = dimensions;
    Samples row = awkward_signal(random, dimensions, design.channels.size() / dimensions);
    for (int16_t& code : row) code = random() % 6 == 0 ? int16_t{RADIAL_MISSING_CODE} : code;
    check_backends(SignalPlan(design), row);
  }
}

TEST_CASE("more lanes take fewer clocks") {
  const SignalPlan plan(design_for({FeatureKind::bands}, 1, 128));
  const auto cycles = [&](uint32_t lanes) {
    hw::sensor::Meter meter;
    by_backend(ClockedFeatures(plan, lanes, meter), plan, Samples(128, 1));
    return meter.cycles;
  };
  // Each further pass over the 64 bins takes a clock to start, and one a sample.
  CHECK(cycles(8) - cycles(64) == 7 * 129);
}

}  // namespace
}  // namespace radial::features
