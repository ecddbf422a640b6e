#include "hwblocks/rbfnn/filters.hpp"

#include <algorithm>
#include <cstdlib>

namespace radial::hw::rbfnn {
namespace {

enum Direction { kAcross, kDown, kFalling, kRising };

template <size_t Side>
int weigh(const Patch<Side>& patch, const std::array<int, Side>& down,
          const std::array<int, Side>& across) {
  int sum = 0;
  for (size_t y = 0; y < Side; ++y) {
    for (size_t x = 0; x < Side; ++x) sum += down[y] * across[x] * patch[y][x];
  }
  return sum;
}

constexpr std::array kBinomial{1, 2, 1};
constexpr std::array kDifference{-1, 0, 1};

// The sectors meet at 22.5 and 67.5 degrees, whose tangents differ by 2.
Direction direction_of(int gx, int gy) {
  constexpr int kTangent = 13573;  // Q0.15
  const int flat_limit = (std::abs(gx) * kTangent) >> 15;
  if (std::abs(gy) <= flat_limit) return kAcross;
  if (std::abs(gy) > flat_limit + 2 * std::abs(gx)) return kDown;
  return (gx ^ gy) < 0 ? kRising : kFalling;
}

// Of two equal neighbours in a row or a column the first is the ridge; on a diagonal, neither.
int ridge_of(const Patch<3>& patch) {
  const int direction = patch[1][1] & 3;
  const int dy = int{direction != kAcross};
  const int dx = direction == kDown ? 0 : direction == kRising ? -1 : 1;
  const int magnitude = patch[1][1] >> 2;
  const int earlier = patch[1 - dy][1 - dx] >> 2;
  const int later = patch[1 + dy][1 + dx] >> 2;
  const bool above_later = direction >= kFalling ? magnitude > later : magnitude >= later;
  return magnitude << 2 | int{above_later} << 1 | int{magnitude > earlier};
}

}  // namespace

int blur(const Patch<5>& patch, const std::array<int, 5>& taps, int fraction_bits) {
  return ((weigh(patch, taps, taps) << fraction_bits) + 32768) >> 16;
}

int apply(Filter filter, const Patch<3>& patch) {
  if (filter == Filter::ridge) return ridge_of(patch);
  if (filter == Filter::smooth) return (weigh(patch, kBinomial, kBinomial) + 8) >> 4;
  if (filter == Filter::least) {
    return std::min(
        {std::ranges::min(patch[0]), std::ranges::min(patch[1]), std::ranges::min(patch[2])});
  }
  const int gx = weigh(patch, kBinomial, kDifference);
  const int gy = weigh(patch, kDifference, kBinomial);
  const auto [shorter, longer] = std::minmax({std::abs(gx), std::abs(gy)});
  if (filter == Filter::slope) return std::min((longer + (shorter + 1) / 2) >> 2, 4095);
  return std::min(longer + shorter, 8191) << 2 | direction_of(gx, gy);
}

uint8_t compress(int value) {
  return uint8_t(std::min({2 * value, value / 2 + 36, value / 8 + 96, value / 32 + 159, 255}));
}

}  // namespace radial::hw::rbfnn
