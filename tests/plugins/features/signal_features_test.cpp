// The three implementations of the signal features against each other, and against floating point.
#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <random>

#include "plugins/features/scaling.hpp"
#include "plugins/features/signal/clocked_features.hpp"
#include "plugins/features/signal/vector_features.hpp"
#include "tests/support/simd.hpp"

namespace radial::features {
namespace {

using Samples = std::vector<int16_t>;
using Raw = std::vector<int32_t>;
using enum FeatureKind;

SignalDesign design_for(std::vector<FeatureKind> kinds, size_t channels, uint32_t length) {
  SignalDesign design{.kinds = std::move(kinds), .rate = 8000, .length = length};
  for (size_t channel = 0; channel < channels; ++channel) {
    design.channels.emplace_back(1, static_cast<char>('a' + channel));
    design.zero.push_back(-300 * static_cast<int32_t>(channel));
  }
  return design;
}

Raw by_reference(const SignalPlan& plan, Samples rows) {
  const radial_statistics statistics = plan.statistics();
  Raw raw(plan.names.size());
  int32_t* end = raw.data();
  if (plan.points) {
    const Samples row = rows;
    rows.resize(size_t{plan.points->slots} * statistics.channels);
    *end = static_cast<int32_t>(radial_gather_points(&*plan.points, row.data(), rows.data()));
    rows.resize(size_t{statistics.channels} * std::max(*end++, 1));
  }
  const auto length = static_cast<uint32_t>(rows.size() / statistics.channels);
  std::vector<radial_moments> moments(statistics.channels);
  end = radial_compute_statistics(&statistics, rows.data(), length, moments.data(), end);
  for (const SpectrumTables& tables : plan.spectra) {
    const radial_spectrum spectrum = tables.view();
    Samples workspace(spectrum.frame);
    Raw totals(spectrum.bands);
    for (uint32_t channel = 0; channel < statistics.channels; ++channel) {
      end = radial_compute_spectrum(&spectrum, {&rows[channel], length, statistics.channels},
                                    workspace.data(), totals.data(), end);
    }
  }
  REQUIRE(end == raw.data() + raw.size());
  return raw;
}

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

std::map<std::string, double> named(const SignalPlan& plan, const Samples& rows) {
  const Raw raw = by_reference(plan, rows);
  std::map<std::string, double> values;
  for (size_t at = 0; at < raw.size(); ++at) values[plan.names[at]] = raw[at];
  REQUIRE(values.size() == raw.size());
  return values;
}

double mean_of(const std::vector<double>& values, int power = 1) {
  double sum = 0;
  for (const double value : values) sum += std::pow(value, power);
  return sum / static_cast<double>(values.size());
}

std::vector<double> centred(std::vector<double> values) {
  const double mean = mean_of(values);
  for (double& value : values) value -= mean;
  return values;
}

/// The share of a frame's mean square that is in `bin`.
double bin_power(const std::vector<double>& frame, size_t bin) {
  const auto size = static_cast<double>(frame.size());
  std::complex<double> sum;
  for (size_t at = 0; at < frame.size(); ++at) {
    const double angle = 2 * std::numbers::pi * (static_cast<double>(at) + 0.5) / size;
    sum +=
        frame[at] * (1 - std::cos(angle)) / 2 * std::polar(1.0, angle * static_cast<double>(bin));
  }
  return std::norm(sum) * 16 / (3 * size * size);
}

Samples tone_in_noise(std::mt19937& random, size_t length, double amplitude) {
  std::uniform_real_distribution<double> uniform;
  const double step = 0.1 + 2 * uniform(random);
  Samples samples;
  while (samples.size() < length) {
    const double tone = std::sin(step * static_cast<double>(samples.size()));
    samples.push_back(
        static_cast<int16_t>(500 + amplitude * (tone + std::pow(uniform(random), 3))));
  }
  return samples;
}

TEST_CASE("both backends give the reference's features of any window") {
  std::mt19937 random(1);
  for (uint32_t trial = 0; trial < 120; ++trial) {
    const uint32_t length = trial < 40 ? trial + 1 : 1 + random() % 700;
    const size_t channels = 1 + random() % 8;
    SignalDesign design =
        design_for({kStatistics, kCorrelations, kBands}, channels, trial % 7 ? length : 0);
    design.bands = 1 + random() % 20;
    INFO("trial ", trial);
    check_backends(SignalPlan(design), awkward_signal(random, channels, length), 1 + random() % 40);
  }
}

TEST_CASE("both backends give the reference's mel bands and cepstra") {
  std::mt19937 random(2);
  for (uint32_t trial = 0; trial < 30; ++trial) {
    SignalDesign design = design_for({kMel, kCepstra}, 1 + trial % 2, 0);
    design.rate = std::array{100.0, 8000.0, 11025.0, 16000.0, 48000.0}[trial % 5];
    design.mels = 2 + random() % 127;
    design.steps = 1 + random() % 9;
    design.trim = trial % 3 * 20;
    INFO("trial ", trial);
    check_backends(SignalPlan(design),
                   awkward_signal(random, design.channels.size(), 1 + random() % 3000));
  }
}

TEST_CASE("a window's features do not depend on the windows beside it in a packet") {
  std::mt19937 random(8);
  const SignalPlan plan(design_for({kStatistics, kCorrelations, kBands, kCepstra}, 3, 0));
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
  const SignalPlan plan(design_for({kStatistics}, 1, RADIAL_MAX_SAMPLES));
  check_backends(plan, rows);
  CHECK(named(plan, rows).at("a.deviation") / 256 == doctest::Approx(32767).epsilon(0.002));
}

TEST_CASE("statistics are within their stated errors of floating point") {
  std::mt19937 random(3);
  const SignalPlan plan(design_for({kStatistics, kCorrelations}, 2, 128));
  for (double amplitude = 4; amplitude < 16000; amplitude *= 1.1) {
    const Samples a = tone_in_noise(random, 128, 1000);
    const Samples b = tone_in_noise(random, 128, amplitude);
    Samples rows;
    for (size_t at = 0; at < a.size(); ++at) rows.insert(rows.end(), {a[at], b[at]});
    const auto features = named(plan, rows);

    const std::vector<double> values(b.begin(), b.end());
    const std::vector<double> d = centred(values);
    const std::vector<double> other = centred({a.begin(), a.end()});
    const double deviation = std::sqrt(mean_of(d, 2));
    double crossings = 0;
    double product = 0;
    for (size_t at = 0; at < d.size(); ++at) {
      crossings += at > 0 && (d[at] < 0) != (d[at - 1] < 0);
      product += d[at] * other[at] / 128;
    }
    INFO("amplitude ", amplitude);
    CHECK(std::abs(features.at("b.mean") / 256 - mean_of(values)) <= 1.0 / 256);
    CHECK(std::abs(features.at("b.deviation") / 256 / deviation - 1) < 0.003);
    CHECK(std::abs(features.at("b.rms") / 256 / std::hypot(mean_of(values) + 300, deviation) - 1) <
          0.003);
    CHECK(features.at("b.minimum") == std::ranges::min(values));
    CHECK(features.at("b.maximum") == std::ranges::max(values));
    CHECK(std::abs(features.at("b.skewness") / 4096 - mean_of(d, 3) / std::pow(deviation, 3)) <
          0.02);
    CHECK(std::abs(features.at("b.log_kurtosis") / 4096 -
                   std::log2(mean_of(d, 4) / std::pow(deviation, 4))) < 0.02);
    CHECK(std::abs(features.at("b.crossings") / 4096 - crossings / 128) < 0.02);
    CHECK(std::abs(features.at("b.correlation.a") / 4096 -
                   product / deviation / std::sqrt(mean_of(other, 2))) < 0.003);
  }
}

TEST_CASE("band powers are the octaves' mean squares, within 0.3 dB") {
  std::mt19937 random(4);
  const SignalPlan plan(design_for({kBands}, 1, 128));
  const std::array<size_t, 7> edges{1, 2, 4, 8, 16, 32, 65};
  for (double amplitude = 100; amplitude < 16000; amplitude *= 1.2) {
    const Samples samples = tone_in_noise(random, 128, amplitude);
    const Raw raw = by_reference(plan, samples);
    for (size_t band = 0; band < 6; ++band) {
      double power = 0;
      for (size_t bin = edges[band]; bin < edges[band + 1]; ++bin) {
        power += bin_power(centred({samples.begin(), samples.end()}), bin);
      }
      if (power < 1e-4 * amplitude * amplitude) continue;  // the error is stated down to -40 dB
      CHECK(std::abs(raw[band] / 256.0 - 6 - std::log2(power)) * 3.01 < 0.3);
    }
  }
}

TEST_CASE("mel bands and cepstra are within their stated errors of floating point") {
  std::mt19937 random(5);
  SignalDesign design = design_for({kMel, kCepstra}, 1, 200);
  design.steps = 1;
  const auto mels = [](double hertz) { return 2595 * std::log10(1 + hertz / 700); };
  for (double amplitude = 100; amplitude < 16000; amplitude *= 1.5) {
    const Samples samples = tone_in_noise(random, 200, amplitude);
    const Raw raw = by_reference(SignalPlan(design), samples);
    std::vector<double> powers(24);
    for (size_t bin = 1; bin < 100; ++bin) {
      const double power = bin_power(centred({samples.begin(), samples.end()}), bin);
      const double place = mels(40.0 * static_cast<double>(bin)) / mels(4000) * 25;
      for (int band = 0; band < 24; ++band) {
        powers[band] += power * std::max(0.0, 1 - std::abs(place - band - 1));
      }
    }
    for (size_t band = 0; band < 24; ++band) {
      CHECK(std::abs(raw[band] / 256.0 - 6 - std::log2(powers[band])) * 3.01 < 0.5);
    }
    for (int order = 0; order < 13; ++order) {
      double sum = 0;
      for (int band = 0; band < 24; ++band) {
        sum +=
            (std::log2(powers[band]) + 6) * std::cos(std::numbers::pi * order * (band + 0.5) / 24);
      }
      CHECK(std::abs(raw[24 + order] / 256.0 - sum) < 0.3);
    }
  }
}

TEST_CASE("trimming makes cepstra indifferent to the silence around a sound") {
  std::mt19937 random(6);
  const Samples sound = tone_in_noise(random, 2000, 5000);
  const auto padded = [&](size_t before, size_t after) {
    Samples samples(before + sound.size() + after, 500);
    std::ranges::copy(sound, &samples[before]);
    return samples;
  };
  SignalDesign design = design_for({kCepstra}, 1, 0);
  const SignalPlan trimmed(design);
  CHECK(by_reference(trimmed, padded(400, 4000)) == by_reference(trimmed, padded(2400, 300)));
  design.trim = 0;
  const SignalPlan whole(design);
  CHECK(by_reference(whole, padded(400, 4000)) != by_reference(whole, padded(2400, 300)));
}

TEST_CASE("a point set's features ignore order and missing points") {
  constexpr int16_t kNone = RADIAL_MISSING_CODE;
  SignalDesign design = design_for({kPoints}, 8, 0);
  design.dimensions = 2;
  const SignalPlan plan(design);
  const auto features = named(plan, {0, 0, 3000, 4000, 7, kNone, 3000, 5000});
  CHECK(features == named(plan, {kNone, kNone, 3000, 5000, 0, 0, 3000, 4000}));
  CHECK(features.at("points") == 3);
  CHECK(features.at("y.mean") == 3000 * 256);
  CHECK(4 * features.at("spacing.minimum") == doctest::Approx(1000).epsilon(0.005));
  CHECK(4 * features.at("spacing.maximum") == doctest::Approx(5000).epsilon(0.005));
}

TEST_CASE("both backends give the reference's features of any point set") {
  std::mt19937 random(7);
  for (uint32_t trial = 0; trial < 200; ++trial) {
    const uint32_t dimensions = 1 + trial % 4;
    SignalDesign design = design_for({kPoints}, dimensions * (1 + random() % 6), 0);
    design.dimensions = dimensions;
    Samples row = awkward_signal(random, dimensions, design.channels.size() / dimensions);
    for (int16_t& code : row) code = random() % 6 == 0 ? int16_t{RADIAL_MISSING_CODE} : code;
    check_backends(SignalPlan(design), row);
  }
}

TEST_CASE("more lanes take fewer clocks") {
  const SignalPlan plan(design_for({kBands}, 1, 128));
  const auto cycles = [&](uint32_t lanes) {
    hw::sensor::Meter meter;
    by_backend(ClockedFeatures(plan, lanes, meter), plan, Samples(128, 1));
    return meter.cycles;
  };
  // Each further pass over the 64 bins takes a clock to start, and one a sample.
  CHECK(cycles(8) - cycles(64) == 7 * 129);
}

TEST_CASE("vector and clocked scaling give the reference's codes") {
  std::mt19937 random(9);
  const auto any_size = [&] { return static_cast<int32_t>(random()) >> random() % 32; };
  Scaling scaling(5003);
  Raw raw;
  Samples expected;
  for (radial_scale& scale : scaling) {
    scale = {any_size(), static_cast<int16_t>(any_size()), static_cast<int16_t>(1 + random() % 40)};
    expected.push_back(radial_scale_feature(&scale, raw.emplace_back(any_size())));
  }
  Samples codes(raw.size());
  hw::sensor::ScalingUnit unit = make_scaling_unit(scaling);
  hw::sensor::Meter meter;
  scale_row(unit, raw, meter, codes.data());
  CHECK(codes == expected);
  CHECK(meter.cycles == 5003 + 1);
  test::for_each_simd_target([&] {
    std::ranges::fill(codes, 0);
    VectorScaling(scaling).scale_row(raw, codes.data());
    CHECK(codes == expected);
  });
}

TEST_CASE("scaling spreads four sigmas over the codes, and saturates beyond them") {
  RowSample<int32_t> sample(3);
  for (int32_t row = 0; row < 1000; ++row) {
    sample.offer(Raw{row % 2 ? 100 : -100, 1'000'000'000 + row % 2 * 2, 7});
  }
  const Scaling scaling = learn_scaling(sample, 3);
  for (const auto& [raw, expected] :
       std::map<Raw, Samples>{{{0, 1'000'000'001, 7}, {0, 0, 0}},
                              {{400, 1'000'000'000, 9}, {2047, -512, 2}},
                              {{INT32_MAX, INT32_MIN, INT32_MIN}, {2047, -2047, -2047}}}) {
    Samples codes(3);
    VectorScaling(scaling).scale_row(raw, codes.data());
    CHECK(codes == expected);
  }
}

}  // namespace
}  // namespace radial::features
