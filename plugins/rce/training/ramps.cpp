#include "plugins/rce/training/ramps.hpp"

#include <algorithm>
#include <numeric>

#include "plugins/rce/training/apportion.hpp"

namespace radial::rce {
namespace {

constexpr size_t kMostRampsOfFeature = 8;
constexpr float kOverlap = 1.25F;  // a ramp is this much wider than its stretch
constexpr float kFewestCodes = 6;  // across a ramp: a much steeper one's weight would pass 8 bits

std::vector<float> distinct_values(std::span<const float> column) {
  std::vector<float> values(column.begin(), column.end());
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace

Matrix first_ramps(const Space& space, size_t count) {
  const std::vector<Space::Axis>& axes = space.axes();
  const Matrix columns = space.points().transposed();
  std::vector<std::vector<float>> values;
  std::vector<Claim> claims;
  for (size_t a = 0; a < axes.size(); ++a) {
    const size_t steps = values.emplace_back(distinct_values(columns[a])).size() - 1;
    claims.push_back({axes[a].weight, 0, std::clamp<size_t>(steps, 1, kMostRampsOfFeature)});
  }
  const std::vector<size_t> shares = apportion(count, claims);

  Matrix ramps(axes.size() + 1, std::reduce(shares.begin(), shares.end()));
  for (size_t a = 0, ramp = 0; a < axes.size(); ++a) {
    const auto edge = [&](size_t k) { return values[a][(values[a].size() - 1) * k / shares[a]]; };
    // A feature with a single ramp shows its lesser weight by not reaching the clamp.
    const float height = shares[a] == 1 ? 2 * axes[a].weight : 2;
    for (size_t k = 0; k < shares[a]; ++k, ++ramp) {
      const float width =
          std::max(kOverlap * (edge(k + 1) - edge(k)), kFewestCodes * axes[a].scale);
      ramps[a][ramp] = height / width;
      ramps[axes.size()][ramp] = -height / width * (edge(k) + edge(k + 1)) / 2;
    }
  }
  return ramps;
}

Matrix with_ones(const Matrix& points) {
  Matrix wider(points.rows(), points.columns() + 1);
  for (size_t r = 0; r < points.rows(); ++r) {
    std::ranges::copy(points[r], wider[r].begin());
    wider[r].back() = 1;
  }
  return wider;
}

}  // namespace radial::rce
