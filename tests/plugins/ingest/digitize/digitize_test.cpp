#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "hwblocks/sensor/sensor_interface.hpp"
#include "plugins/ingest/digitize/converter.hpp"
#include "plugins/ingest/digitize/resampler.hpp"
#include "tests/support/simd.hpp"

namespace radial::ingest {
namespace {

using Values = std::vector<double>;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

Calibration learn(const Values& rows, size_t channels, RangePolicy policy, int bits = 12) {
  Calibrator calibrator(channels);
  calibrator.observe(rows);
  return calibrator.fit(policy, bits);
}

int code_of(const Calibration& calibration, double value, uint32_t channel = 0) {
  const radial_adc adc = calibration.adc();
  return radial_adc_convert(&adc, channel, value);
}

template <class Distribution>
Values draw(Distribution distribution, size_t count = 5000) {
  std::mt19937 random;
  Values values(count);
  for (double& value : values) value = distribution(random);
  return values;
}

TEST_CASE("codes round half up, saturate symmetrically and mark missing values") {
  const Calibration calibration = given_range(1, -127, 127, 8);
  for (const auto& [value, code] :
       std::vector<std::pair<double, int>>{{0, 0},
                                           {0.49, 0},
                                           {0.5, 1},
                                           {-0.5, 0},
                                           {-0.51, -1},
                                           {127, 127},
                                           {1e300, 127},
                                           {-128, -127},
                                           {-kInfinity, -127},
                                           {kNan, RADIAL_ADC_MISSING}}) {
    CHECK(code_of(calibration, value) == code);
  }
}

TEST_CASE("companding is a signed logarithm, within 0.09 octaves") {
  for (double value = 1e-3; value < 1e9; value *= 1.37) {
    CHECK(std::abs(radial_compand(value, 3) / 0x1p20 - std::log2(1 + value / 8)) < 0.09);
    CHECK(radial_compand(-value, 3) == -radial_compand(value, 3));
  }
}

TEST_CASE("both backends give the reference's codes") {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 60; ++trial) {
    const size_t channels = 1 + random() % 20;
    Calibration calibration{.bits = 2 + trial % 15};
    while (calibration.channels() < channels) {
      const bool companded = trial % 2 == 1 && random() % 2 == 0;
      calibration.add_channel(normal(random), companded ? 3e6 : 2,
                              companded ? -1 : RADIAL_ADC_LINEAR, {});
    }
    const radial_adc adc = calibration.adc();
    const Values odd{kNan, kInfinity, -kInfinity, -0.0, 1e308, 5e-324};
    Values values(channels * (1 + random() % 40));
    Values levels;
    std::vector<int16_t> expected;
    for (size_t at = 0; at < values.size(); ++at) {
      values[at] = random() % 8 == 0 ? odd[random() % odd.size()] : normal(random);
      levels.push_back(radial_adc_level(&adc, at % channels, values[at]));
      expected.push_back(radial_adc_convert(&adc, at % channels, values[at]));
    }
    test::for_each_simd_target([&] {
      std::vector<int16_t> codes(values.size());
      Converter(calibration).convert(values, codes.data());
      CHECK(codes == expected);
    });
    std::vector<int16_t> codes(values.size());
    hw::sensor::SensorDriver(calibration.bits, 1 + random() % 9)
        .convert(levels, channels, trial % 3 * 50, codes.data());
    CHECK(codes == expected);
  }
}

TEST_CASE("the interface takes bits + 1 clocks a sample, and overruns at a faster pace") {
  const auto run = [](double period, size_t fifo_depth) {
    hw::sensor::SensorDriver driver(12, fifo_depth);
    std::vector<int16_t> codes(300);
    driver.convert(Values(300, 1), 3, period, codes.data());
    return driver;
  };
  CHECK(run(1e6, 4).meter.worst_latency == 1 + 3 * 13);
  CHECK(run(1e6, 4).meter.cycles == 100 * (1 + 3 * 13));
  CHECK(run(39, 4).overruns == 0);
  CHECK(run(38, 4).overruns > 0);
  CHECK(run(38, 64).overruns == 0);  // a deep FIFO rides out a short recording
}

TEST_CASE("a feature's codes span four sigmas, wherever it lies and despite a wild value") {
  for (const auto& [mean, sigma] : {std::pair{0.5, 0.1}, {1e6, 1e-3}, {-3e-9, 1e-10}}) {
    Values values = draw(std::normal_distribution(mean, sigma));
    values[7] = 1e30;
    values[8] = kNan;
    const Calibration calibration = learn(values, 1, RangePolicy::vectors);
    CHECK(std::abs(code_of(calibration, mean + 2 * sigma) - 1024) < 80);
    CHECK(std::abs(code_of(calibration, mean - sigma) + 512) < 80);
  }
}

TEST_CASE("a spread that no gain can scale is found out, and a constant or a stray value is none") {
  for (const RangePolicy policy : {RangePolicy::vectors, RangePolicy::signal}) {
    for (const double size : {1e-300, 1e-40, 1e45, 1e300, 1.7e308}) {
      CHECK(learn({1, size, 2, -size, 3, size / 2}, 2, policy).beyond_gain() == 1);
      CHECK(!learn({size, size}, 1, policy).beyond_gain());
    }
    Values values = draw(std::normal_distribution(0.0, 1e-20));
    values[7] = 1e300;
    const Calibration calibration = learn(values, 1, policy);
    CHECK(!calibration.beyond_gain());
    CHECK(code_of(calibration, 1e-20) > code_of(calibration, -1e-20));
  }
  const Calibration decades =
      learn(draw(std::lognormal_distribution(680.0, 3.0)), 1, RangePolicy::vectors);
  CHECK(code_of(decades, 1e296) - code_of(decades, 1e295) > 300);
  CHECK(std::isfinite(decades.trained[0].rms));
}

TEST_CASE("a rare category does not saturate") {
  Values values(1000, 0);
  values[7] = 1;
  Calibrator calibrator(1);
  calibrator.expect_indicator(0);
  calibrator.observe(values);
  CHECK(code_of(calibrator.fit(RangePolicy::vectors, 12), 1) == 1024);
}

TEST_CASE("a measurement that is only named like a category keeps its resolution") {
  Calibrator calibrator(1);
  calibrator.expect_indicator(0);
  calibrator.observe(Values{1e-4, 2e-4, 1e-4, 2e-4});
  const Calibration calibration = calibrator.fit(RangePolicy::vectors, 12);
  CHECK(code_of(calibration, 2e-4) - code_of(calibration, 1e-4) > 500);
}

TEST_CASE("a skewed feature is companded, and a skewed signal is not") {
  const Values values = draw(std::lognormal_distribution(5.0, 2.0));
  const Calibration calibration = learn(values, 1, RangePolicy::vectors);
  const int decade = code_of(calibration, 1000) - code_of(calibration, 100);
  CHECK(decade > 400);
  CHECK(code_of(calibration, 10000) - code_of(calibration, 1000) ==
        doctest::Approx(decade).epsilon(0.1));
  CHECK(learn(values, 1, RangePolicy::signal).knee[0] == RADIAL_ADC_LINEAR);
}

TEST_CASE("constant and empty channels convert") {
  for (const RangePolicy policy : {RangePolicy::vectors, RangePolicy::signal}) {
    const Calibration calibration = learn({0, 42, kNan, 0, 42, kNan}, 3, policy);
    CHECK(code_of(calibration, 0, 0) == 0);
    CHECK(code_of(calibration, 42, 1) == 0);
    CHECK(code_of(calibration, 43, 1) > 0);
    CHECK(code_of(calibration, 0, 2) == 0);
  }
}

TEST_CASE("a signal keeps room for its peaks, but not for a glitch") {
  Values values = draw(std::normal_distribution(0.0, 1.0), 200'000);
  values[12345] = 60;
  CHECK(code_of(learn(values, 1, RangePolicy::signal, 16), 80) < 32767);
  values[12345] = 1e12;
  const Calibration calibration = learn(values, 1, RangePolicy::signal, 16);
  CHECK(code_of(calibration, 1) - code_of(calibration, 0) > 100);
}

TEST_CASE("coordinates share one scale") {
  const Calibration calibration = learn({0, 100, 1, 300}, 2, RangePolicy::coordinates);
  CHECK(code_of(calibration, 200, 0) == code_of(calibration, 200, 1));
}

Values resample(const Values& samples, double from, double to, size_t block) {
  Resampler resampler(1, from, to);
  Resampler::Output output;
  for (size_t at = 0; at < samples.size(); at += block) {
    resampler.push(std::span(samples).subspan(at, std::min(block, samples.size() - at)), output);
  }
  resampler.finish(output);
  return output.values;
}

/// Ten seconds of a unit sine on top of gravity.
Values tone(double hertz, double rate) {
  Values samples(static_cast<size_t>(10 * rate));
  for (size_t at = 0; at < samples.size(); ++at) {
    samples[at] = 9.81 + std::sin(2 * std::numbers::pi * hertz * static_cast<double>(at) / rate);
  }
  return samples;
}

double worst_error_inside(const Values& a, const Values& b) {
  double worst = 0;
  for (size_t at = 25; at < b.size() - 25; ++at)
    worst = std::max(worst, std::abs(a.at(at) - b[at]));
  return worst;
}

TEST_CASE("resampling keeps a tone in the band, and removes one that would alias") {
  CHECK(worst_error_inside(resample(tone(7, 62.5), 62.5, 25, 64), tone(7, 25)) < 0.01);
  CHECK(worst_error_inside(resample(tone(7, 25), 25, 62.5, 64), tone(7, 62.5)) < 0.01);
  CHECK(worst_error_inside(resample(tone(16, 62.5), 62.5, 25, 64), tone(0, 25)) < 0.01);
}

TEST_CASE("resampling keeps a constant to its ends, and does not depend on the blocks") {
  CHECK(resample(tone(0, 62.5), 62.5, 25, 100) == tone(0, 25));
  CHECK(resample(tone(3, 50), 50, 33, 1) == resample(tone(3, 50), 50, 33, 500));
  CHECK(resample(tone(3, 50), 50, 333, 7) == resample(tone(3, 50), 50, 333, 500));
}

TEST_CASE("a missing sample does not spread through resampling") {
  Values samples = tone(1, 100);
  samples[500] = kNan;
  CHECK(std::ranges::count_if(resample(samples, 100, 50, 64),
                              [](double value) { return std::isnan(value); }) == 1);
}

}  // namespace
}  // namespace radial::ingest
