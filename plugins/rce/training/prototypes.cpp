#include "plugins/rce/training/prototypes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "plugins/rce/training/apportion.hpp"

namespace radial::rce {
namespace {

/// Each point's nearest centre so far.
struct Nearest {
  explicit Nearest(size_t points)
      : centre(points), distance(points, std::numeric_limits<float>::infinity()) {}

  void offer(uint32_t candidate, std::span<const float> distances) {
    for (size_t p = 0; p < distances.size(); ++p) {
      const uint32_t nearer = distances[p] < distance[p] ? UINT32_MAX : 0;
      centre[p] ^= (centre[p] ^ candidate) & nearer;
      distance[p] = std::min(distance[p], distances[p]);
    }
  }

  Rows centre;
  std::vector<float> distance;
};

/// Seeded as K-means++ does, but by distance and not its square, so that stray rows draw fewer
/// seeds. There are fewer clusters than asked if the points run out.
Rows k_means(const Matrix& points, size_t count, Random& random) {
  constexpr int kRounds = 6;
  const Matrix columns = points.transposed();
  Nearest nearest(points.rows());
  std::vector<double> odds(points.rows(), 1);
  size_t found = 0;
  for (; found < count && std::ranges::max(odds) > 0; ++found) {
    const auto seed = static_cast<uint32_t>(Lottery(odds).draw(random));
    nearest.offer(found, distances(points.pick({seed}), columns, Metric::l2)[0]);
    std::ranges::transform(nearest.distance, odds.begin(), [](float d) { return std::sqrt(d); });
  }
  for (int round = 0; round < kRounds && found > 1; ++round) {
    const Matrix apart =
        distances(cluster_means(points, nearest.centre, found), columns, Metric::l2);
    nearest = Nearest(points.rows());
    for (uint32_t c = 0; c < found; ++c) nearest.offer(c, apart[c]);
  }
  // Numbers the clusters that still have points.
  Rows alive = nearest.centre;
  std::ranges::sort(alive);
  alive.erase(std::unique(alive.begin(), alive.end()), alive.end());
  for (uint32_t& c : nearest.centre) c = std::ranges::lower_bound(alive, c) - alive.begin();
  return nearest.centre;
}

}  // namespace

Matrix cluster_means(const Matrix& points, const Rows& cluster_of, size_t clusters) {
  Matrix means(clusters, points.columns());
  std::vector<float> counts(clusters);
  for (size_t p = 0; p < points.rows(); ++p) {
    add_to(means[cluster_of[p]], points[p]);
    ++counts[cluster_of[p]];
  }
  for (size_t c = 0; c < clusters; ++c) {
    for (float& value : means[c]) value /= std::max(counts[c], 1.0F);
  }
  return means;
}

Clusters cluster_by_class(const Matrix& points, std::span<const Label> labels, size_t count,
                          size_t fewest_rows, Random& random) {
  const std::vector<Rows> classes = rows_by_class(labels);
  std::vector<Claim> claims;
  for (const Rows& rows : classes) {
    claims.push_back(
        {std::sqrt(double(rows.size())), rows.empty() ? 0U : 1U, rows.size() / fewest_rows});
  }
  const std::vector<size_t> shares = apportion(count, claims);
  Clusters clusters{.cluster_of = Rows(points.rows())};
  std::vector<Label>& cluster_labels = clusters.prototypes.labels;
  for (size_t c = 0; c < classes.size(); ++c) {
    if (classes[c].empty()) continue;
    const Rows within = k_means(points.pick(classes[c]), shares[c], random);
    for (size_t i = 0; i < within.size(); ++i) {
      clusters.cluster_of[classes[c][i]] = cluster_labels.size() + within[i];
    }
    cluster_labels.insert(cluster_labels.end(), std::ranges::max(within) + 1,
                          static_cast<Label>(c));
  }
  clusters.prototypes.centres = cluster_means(points, clusters.cluster_of, cluster_labels.size());
  return clusters;
}

}  // namespace radial::rce
