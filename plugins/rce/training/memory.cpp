#include "plugins/rce/training/memory.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

void forget_lightest(Memory& memory, size_t bytes) {
  const auto lightest = std::ranges::min_element(memory.counts);
  const ptrdiff_t first = (lightest - memory.counts.begin()) * ptrdiff_t(bytes);
  for (std::vector<uint8_t>* values : {&memory.means, &memory.deviations}) {
    values->erase(values->begin() + first, values->begin() + first + ptrdiff_t(bytes));
  }
  memory.counts.erase(lightest);
}

}  // namespace

void remember(const Matrix& points, std::span<const Label> labels, size_t clusters, Memory& memory,
              Random& random) {
  constexpr size_t kFewestRows = 8;
  constexpr size_t kMostClusters = 1024;
  const auto [found, cluster_of] = cluster_by_class(points, labels, clusters, kFewestRows, random);
  // A model of more classes than that keeps the size that it has.
  const size_t kept =
      std::max(kMostClusters, memory.counts.size()) - std::min(found.labels.size(), kMostClusters);
  while (memory.counts.size() > kept) forget_lightest(memory, points.columns());

  Matrix squares = points;
  std::vector<uint32_t> counts(found.labels.size());
  for (size_t p = 0; p < points.rows(); ++p) {
    std::ranges::transform(points[p], found.centres[cluster_of[p]], squares[p].begin(),
                           [](float value, float mean) { return (value - mean) * (value - mean); });
    ++counts[cluster_of[p]];
  }
  const Matrix variances = cluster_means(squares, cluster_of, counts.size());
  for (size_t c = 0; c < counts.size(); ++c) {
    for (const float mean : found.centres[c]) memory.means.push_back(round_to_byte(mean));
    for (const float variance : variances[c])
      memory.deviations.push_back(round_to_byte(std::sqrt(variance)));
    memory.counts.push_back(counts[c]);
  }
}

Memory memory_of_centres(const Network& network) {
  constexpr uint32_t kRowsOfNeuron = 16;
  constexpr double kSpreadsInRadius = 2;
  const double spreads = kSpreadsInRadius * length(network.metric, network.bytes);
  Memory memory{.means = network.centres, .counts = std::vector(network.size(), kRowsOfNeuron)};
  for (const uint32_t radius : network.radii) {
    memory.deviations.insert(memory.deviations.end(), network.bytes,
                             round_to_byte(float(radius / spreads)));
  }
  return memory;
}

WeightedRows rehearse(const Memory& memory, const Network& network, Random& random) {
  constexpr double kRows = 4000;
  const double total = std::reduce(memory.counts.begin(), memory.counts.end(), 0.0);
  WeightedRows rehearsal;
  std::vector<uint8_t> bytes;
  for (size_t c = 0; c < memory.counts.size(); ++c) {
    const auto rows = static_cast<size_t>(std::ceil(kRows * memory.counts[c] / total));
    for (size_t at = 0; at < rows * network.bytes; ++at) {
      const size_t entry = c * network.bytes + at % network.bytes;
      bytes.push_back(round_to_byte(float(memory.means[entry]) +
                                    float(memory.deviations[entry]) * roughly_normal(random)));
    }
    rehearsal.weights.insert(rehearsal.weights.end(), rows, float(memory.counts[c]) / float(rows));
  }
  rehearsal.points = to_points(bytes, network.bytes);
  const Matrix centres = to_points(network.centres, network.bytes);
  for (const NearestTwo& nearest : nearest_two(rehearsal.points, centres, network.metric)) {
    rehearsal.labels.push_back(network.labels[nearest.first]);
  }
  return rehearsal;
}

}  // namespace radial::rce
