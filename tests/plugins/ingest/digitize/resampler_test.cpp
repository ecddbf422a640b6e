#include "plugins/ingest/digitize/resampler.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>
#include <random>

namespace radial::ingest {
namespace {

/// The definition: a sinc cut off at 0.9 of the lower Nyquist frequency, under a Hann window of
/// eight lobes a side, over samples that repeat beyond both ends.
double by_definition(const std::vector<double>& rows, int channels, int channel, double centre,
                     double stretch) {
  const int last = static_cast<int>(rows.size()) / channels - 1;
  double sum = 0;
  double total = 0;
  for (auto row = static_cast<int>(std::ceil(centre - 8 * stretch)); row <= centre + 8 * stretch;
       ++row) {
    const double angle = std::numbers::pi * (row - centre) / stretch;
    const double sinc = angle == 0 ? 1 : std::sin(0.9 * angle) / (0.9 * angle);
    const double weight = sinc * (1 + std::cos(angle / 8));
    sum += weight * rows[std::clamp(row, 0, last) * channels + channel];
    total += weight;
  }
  return sum / total;
}

TEST_CASE("resampling follows its definition at simple and awkward ratios, run after run") {
  std::mt19937 random(1);
  for (const auto& [from, to] : {std::pair{44100.0, 16000.0},
                                 {48000, 16000},
                                 {8000, 22050},
                                 {49.973, 25},
                                 {25, 62.517},
                                 {1000, 3}}) {
    const int channels = 1 + static_cast<int>(random() % 3);
    Resampler resampler(channels, from, to);
    for (const size_t length : {1500, 1, 37}) {
      std::vector<double> rows(length * channels);
      for (double& value : rows) value = static_cast<double>(random() % 2001) / 1000 - 1;
      Resampler::Output output;
      for (size_t at = 0, count = 0; at < length; at += count) {
        count = std::min<size_t>(1 + random() % 300, length - at);
        resampler.push(std::span(rows).subspan(at * channels, count * channels), output);
      }
      resampler.finish(output);

      INFO(from, " to ", to, ", ", length, " rows");
      REQUIRE(output.origins.size() == std::ceil((static_cast<double>(length) - 0.5) * to / from));
      double worst = 0;
      for (int at = 0; at < std::ssize(output.values); ++at) {
        const int row = at / channels;
        const double expected =
            by_definition(rows, channels, at % channels, row * from / to, std::max(from / to, 1.0));
        worst = std::max(worst, std::abs(output.values[at] - expected));
      }
      CHECK(worst < 2e-4);
    }
  }
}

}  // namespace
}  // namespace radial::ingest
