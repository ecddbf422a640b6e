#include "plugins/rbfnn/train/refine.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace radial::rbfnn {
namespace {

using Point = std::array<float, RBFNN_MAX_INPUTS>;

constexpr int kEpochs = 12;
constexpr int kEpochsWithFreeWidths = 7;  // the rest adapt to widths that are powers of two
constexpr float kWeightRate = 0.02F;
constexpr float kCentreRate = 0.03F;
constexpr float kWidthRate = 0.004F;
constexpr float kWeightUnit = 16384;  // makes a full edge, Tf / 2 pulses, 1

struct RealUnit {
  Point centre{};
  float spread = 1;  ///< 2^width
  float weight = 0;

  // Left by respond() for learn().
  Point offset{};
  float index = 0;
  float response = 0;

  // The chip's own table, which unlike exp() is the same with every C library.
  void respond(const Inputs& inputs) {
    float squares = 0;
    for (size_t i = 0; i < inputs.size(); ++i) {
      offset[i] = float(inputs[i]) - centre[i];
      squares += offset[i] * offset[i];
    }
    index = std::min(squares / (16 * spread), 128.0F);
    response = float(rbfnn_octave[int(index) % 16] >> (int(index) / 16)) / 255;
  }

  // The factors of sigma in equations 5 and 6 are left to the rates, so that wide and narrow units
  // learn alike.
  void learn(float step, bool scalar_centre, bool free_width) {
    const float pull = step * weight * response;
    if (scalar_centre)
      offset.fill(std::accumulate(offset.begin(), offset.end(), 0.0F) / float(offset.size()));
    for (size_t i = 0; i < centre.size(); ++i) {
      centre[i] = std::clamp(centre[i] + kCentreRate * pull * offset[i], 0.0F, 255.0F);
    }
    if (free_width) {
      spread = std::clamp(spread * (1 + kWidthRate * pull * index / 16), 1.0F,
                          float{1 << RBFNN_MAX_WIDTH});
    }
    weight = limited(weight + kWeightRate * step * response);
  }

  static float limited(float value) {
    constexpr float kLimit = float{RBFNN_MAX_WEIGHT} / kWeightUnit;
    return std::clamp(value, -kLimit, kLimit);
  }

  int nearest_width() const { return std::ilogb(spread * std::numbers::sqrt2_v<float>); }
};

RealUnit to_real(const rbfnn_unit& unit) {
  RealUnit real{.spread = float(1 << unit.width), .weight = float(unit.weight) / kWeightUnit};
  std::ranges::copy(unit.centre, real.centre.begin());
  return real;
}

rbfnn_unit to_fixed(const RealUnit& real) {
  rbfnn_unit unit{.width = uint8_t(real.nearest_width()),
                  .weight = int16_t(real.weight * kWeightUnit)};
  std::ranges::transform(real.centre, unit.centre, [](float c) { return std::lround(c); });
  return unit;
}

}  // namespace

void refine(std::span<const Lesson> lessons, bool scalar_centres, rbfnn_network& network) {
  std::vector<RealUnit> units(network.unit_count);
  std::transform(network.units, network.units + units.size(), units.begin(), to_real);
  float bias = float(network.bias) / kWeightUnit;

  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    if (epoch == kEpochsWithFreeWidths) {
      for (RealUnit& unit : units) unit.spread = float(1 << unit.nearest_width());
    }
    const float remaining = float(kEpochs - epoch) / kEpochs;
    for (const Lesson& lesson : lessons) {
      float error = float(lesson.edge) - bias;
      for (RealUnit& unit : units) {
        unit.respond(lesson.inputs);
        error -= unit.weight * unit.response;
      }
      const float step = error * remaining * remaining;
      for (RealUnit& unit : units) unit.learn(step, scalar_centres, epoch < kEpochsWithFreeWidths);
      bias = RealUnit::limited(bias + kWeightRate * step);
    }
  }

  std::ranges::transform(units, network.units, to_fixed);
  network.bias = int16_t(bias * kWeightUnit);
}

}  // namespace radial::rbfnn
