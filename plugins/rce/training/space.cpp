#include "plugins/rce/training/space.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/rce/training/prototypes.hpp"

namespace radial::rce {
namespace {

constexpr size_t kReduced = 128;

int value_of(int16_t code) { return code == INT16_MIN ? 0 : code; }

struct Moments {
  int64_t sum = 0;
  int64_t squares = 0;
  int low = INT16_MAX;
  int high = INT16_MIN;
};

std::vector<Moments> moments_of(const Examples& examples) {
  std::vector<Moments> moments(examples.features);
  for (size_t r = 0; r < examples.size(); ++r) {
    const std::span<const int16_t> row = examples.row(r);
    for (size_t f = 0; f < row.size(); ++f) {
      const int value = value_of(row[f]);
      Moments& m = moments[f];
      m = {m.sum + value, m.squares + value * value, std::min(m.low, value),
           std::max(m.high, value)};
    }
  }
  return moments;
}

/// Subspace iteration from a random start, on a bounded sample of the rows.
Matrix principal_basis(const Matrix& points, Random& random) {
  constexpr size_t kSampleRows = 2000;
  Rows rows = shuffled_rows(points.rows(), random);
  rows.resize(std::min(rows.size(), kSampleRows));
  const Matrix sample = points.pick(rows);
  Matrix mixed(sample.rows(), std::min(kReduced, sample.rows()));
  for (size_t r = 0; r < mixed.rows(); ++r) {
    for (float& value : mixed[r]) value = static_cast<float>(random() % 1024) - 511.5F;
  }
  for (int round = 0; round < 2; ++round) mixed = orthonormal(sample * inner(sample, mixed));
  return orthonormal(inner(sample, mixed));
}

float trace(const Matrix& square) {
  float sum = 0;
  for (size_t i = 0; i < square.rows(); ++i) sum += square[i][i];
  return sum;
}

}  // namespace

Space::Space(const Examples& examples, const std::vector<float>& weights, Random& random) {
  const auto count = static_cast<double>(examples.size());
  for (const Moments& m : moments_of(examples)) {
    const auto feature = static_cast<uint32_t>(means_.size());
    const double mean = static_cast<double>(m.sum) / count;
    const double variance = std::max(static_cast<double>(m.squares) / count - mean * mean, 0.0);
    // The range keeps a feature that is nearly always at rest from shouting when it moves.
    const double range = m.high > m.low ? m.high - m.low : 1 << examples.code_bits;
    const double floor = range / 8;
    means_.push_back(static_cast<float>(mean));
    const float scale = weights[feature] / static_cast<float>(std::sqrt(variance + floor * floor));
    if (scale > 0) axes_.push_back({feature, weights[feature], scale});
  }
  points_ = Matrix(examples.size(), axes_.size());
  for (size_t r = 0; r < examples.size(); ++r) {
    const std::span<const int16_t> row = examples.row(r);
    std::ranges::transform(axes_, points_[r].begin(), [&](const Axis& axis) {
      return (static_cast<float>(value_of(row[axis.feature])) - means_[axis.feature]) * axis.scale;
    });
  }
  if (points_.columns() > kMaxUnreduced) {
    basis_ = principal_basis(points_, random);
    points_ = points_ * basis_;
  }
  scatter_ = inner(points_, points_);
}

Matrix Space::from_codes(const Matrix& map) const {
  const Matrix unreduced = basis_.rows() > 0 ? basis_ * map : map;
  Matrix result(means_.size(), map.columns());
  for (size_t i = 0; i < axes_.size(); ++i) {
    std::ranges::transform(unreduced[i], result[axes_[i].feature].begin(),
                           [&](float w) { return w * axes_[i].scale; });
  }
  return result;
}

Space::Whitening Space::whiten(const Rows& cluster_of, double shrinkage, size_t dimensions) const {
  const size_t size = points_.columns();
  const Matrix means = cluster_means(points_, cluster_of, std::ranges::max(cluster_of) + 1);
  Matrix sums(means.rows(), size);
  for (size_t r = 0; r < points_.rows(); ++r) add_to(sums[cluster_of[r]], points_[r]);
  Matrix within = inner(means, sums);
  for (size_t i = 0; i < within.all().size(); ++i)
    within.all()[i] = scatter_.all()[i] - within.all()[i];

  // The floors keep it positive definite when clusters are single rows, or all rows are alike.
  const float spread = std::max({trace(within), trace(scatter_) * 0.001F, 1e-6F});
  within *= static_cast<float>(1 - shrinkage) * static_cast<float>(size) / spread;
  for (size_t i = 0; i < size; ++i) within[i][i] += static_cast<float>(shrinkage);
  Matrix root = inverse_root(within);
  Matrix directions =
      leading_eigenvectors(inner(root, scatter_ * root), std::min(dimensions, size));
  return {std::move(root), std::move(directions)};
}

}  // namespace radial::rce
