// The reference's features against floating point.
#include <array>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <random>

#include "tests/plugins/features/signal_reference.hpp"

namespace radial::features {
namespace {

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

TEST_CASE("statistics are within their stated errors of floating point") {
  std::mt19937 random(3);
  const SignalPlan plan(design_for({FeatureKind::statistics, FeatureKind::correlations}, 2, 128));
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
  const SignalPlan plan(design_for({FeatureKind::bands}, 1, 128));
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
  SignalDesign design = design_for({FeatureKind::mel, FeatureKind::cepstra}, 1, 200);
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
  SignalDesign design = design_for({FeatureKind::cepstra}, 1, 0);
  const SignalPlan trimmed(design);
  CHECK(by_reference(trimmed, padded(400, 4000)) == by_reference(trimmed, padded(2400, 300)));
  design.trim = 0;
  const SignalPlan whole(design);
  CHECK(by_reference(whole, padded(400, 4000)) != by_reference(whole, padded(2400, 300)));
}

TEST_CASE("a point set's features ignore order and missing points") {
  constexpr int16_t kNone = RADIAL_MISSING_CODE;
  SignalDesign design = design_for({FeatureKind::points}, 8, 0);
  design.dimensions = 2;
  const SignalPlan plan(design);
  const auto features = named(plan, {0, 0, 3000, 4000, 7, kNone, 3000, 5000});
  CHECK(features == named(plan, {kNone, kNone, 3000, 5000, 0, 0, 3000, 4000}));
  CHECK(features.at("points") == 3);
  CHECK(features.at("y.mean") == 3000 * 256);
  CHECK(4 * features.at("spacing.minimum") == doctest::Approx(1000).epsilon(0.005));
  CHECK(4 * features.at("spacing.maximum") == doctest::Approx(5000).epsilon(0.005));
}

}  // namespace
}  // namespace radial::features
