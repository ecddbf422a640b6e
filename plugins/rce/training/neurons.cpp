#include "plugins/rce/training/neurons.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "plugins/common/spread.hpp"
#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

double median_radius(const Network& network) {
  std::vector<double> radii(network.radii.begin(), network.radii.end());
  return std::max(quantile(radii, 0.5), 1.0);
}

}  // namespace

double WeightedRows::total() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

std::vector<NearestTwo> nearest_two(const Matrix& points, const Matrix& centres, Metric metric) {
  constexpr size_t kRowsAtOnce = 256;
  const Matrix columns = centres.transposed();
  std::vector<NearestTwo> found;
  while (found.size() < points.rows()) {
    Rows rows(std::min(kRowsAtOnce, points.rows() - found.size()));
    std::iota(rows.begin(), rows.end(), found.size());
    Matrix apart = distances(points.pick(rows), columns, metric);
    for (size_t p = 0; p < rows.size(); ++p) {
      const auto first = std::ranges::min_element(apart[p]);
      const float least = std::exchange(*first, std::numeric_limits<float>::max());
      const auto second = std::ranges::min_element(apart[p]);
      found.push_back({uint32_t(first - apart[p].begin()), uint32_t(second - apart[p].begin()),
                       length(metric, least), length(metric, *second)});
    }
  }
  return found;
}

Neurons::Neurons(const Network& network)
    : metric_(network.metric),
      prototypes_{to_points(network.centres, network.bytes), network.labels},
      radii_(network.radii.begin(), network.radii.end()),
      usual_radius_(median_radius(network)),
      original_(network.size()) {}

double Neurons::weight_wrong(const WeightedRows& rows) const {
  const std::vector<NearestTwo> nearest = nearest_two(rows.points, prototypes_.centres, metric_);
  double wrong = 0;
  for (size_t p = 0; p < nearest.size(); ++p) {
    if (prototypes_.labels[nearest[p].first] != rows.labels[p]) wrong += rows.weights[p];
  }
  return wrong;
}

void Neurons::add(const Prototypes& more) {
  prototypes_.centres.append(more.centres);
  prototypes_.labels.insert(prototypes_.labels.end(), more.labels.begin(), more.labels.end());
  radii_.resize(prototypes_.labels.size(), usual_radius_);
}

void Neurons::tune(WeightedRows rows, float sharpness, bool all_move, Random& random,
                   const OnProgress& progress) {
  const Descent descent{.metric = metric_,
                        .steps = 200,
                        .sharpness = sharpness,
                        .pull = all_move ? 0.01F : 0.001F,
                        .fixed = all_move ? 0 : original_};
  const auto unit = static_cast<float>(usual_radius_ / 2);
  const auto mean_weight = static_cast<float>(rows.total() / double(rows.weights.size()));
  for (float& weight : rows.weights) weight /= mean_weight;
  Matrix& centres = prototypes_.centres;
  const Matrix before = centres;
  rows.points *= 1 / unit;
  centres *= 1 / unit;
  Matrix no_projection;
  descend(prototypes_, no_projection, rows.points, {rows.labels, rows.weights}, descent, random,
          progress);
  for (size_t n = 0; n < size(); ++n) {
    for (float& value : centres[n]) value = round_to_byte(value * unit);
    // A neuron that moved away from its old rows must still reach them.
    const double moved = length(metric_, distance(before[n], centres[n], metric_));
    radii_[n] = std::sqrt(radii_[n] * radii_[n] + moved * moved);
  }
}

void Neurons::drop_one(const WeightedRows& rows) {
  constexpr double kForWinning = 0.01;  // of two that no row needs, the idler goes
  auto& [centres, labels] = prototypes_;
  const std::vector<NearestTwo> nearest = nearest_two(rows.points, centres, metric_);
  std::vector<double> losses(size());
  for (size_t p = 0; p < nearest.size(); ++p) {
    const auto is_right = [&](uint32_t n) { return labels[n] == rows.labels[p] ? 1 : 0; };
    const uint32_t winner = nearest[p].first;
    losses[winner] +=
        rows.weights[p] * ((1 + kForWinning) * is_right(winner) - is_right(nearest[p].second));
  }
  for (const Rows& own : rows_by_class(labels)) {
    if (own.size() == 1) losses[own[0]] = HUGE_VAL;
  }
  const auto gone = static_cast<uint32_t>(std::ranges::min_element(losses) - losses.begin());
  for (const auto& [first, heir, first_length, heir_length] : nearest) {
    if (first == gone && labels[heir] == labels[gone] && first_length <= radii_[gone])
      radii_[heir] = std::max(radii_[heir], heir_length);
  }
  Rows others(size());
  std::iota(others.begin(), others.end(), 0);
  others.erase(others.begin() + gone);
  centres = centres.pick(others);
  labels.erase(labels.begin() + gone);
  radii_.erase(radii_.begin() + gone);
  if (gone < original_) --original_;
}

void Neurons::cover(const WeightedRows& rows) {
  constexpr double kHeadroom = 1.2;
  const std::vector<NearestTwo> nearest = nearest_two(rows.points, prototypes_.centres, metric_);
  std::vector<std::vector<double>> members(size());
  for (size_t p = 0; p < nearest.size(); ++p) {
    const uint32_t winner = nearest[p].first;
    if (prototypes_.labels[winner] == rows.labels[p])
      members[winner].push_back(nearest[p].first_length);
  }
  for (size_t n = 0; n < size(); ++n) {
    if (members[n].empty()) continue;
    radii_[n] = std::max(radii_[n], std::ceil(kHeadroom * quantile(members[n], 0.95)));
  }
}

void Neurons::settle(Network& network) const {
  std::vector<uint8_t> centre(network.bytes);
  for (size_t n = 0; n < size(); ++n) {
    std::ranges::transform(prototypes_.centres[n], centre.begin(), round_to_byte);
    const double radius = std::min<double>(radii_[n], network.max_radius());
    network.add(centre, static_cast<uint32_t>(radius), prototypes_.labels[n]);
  }
}

}  // namespace radial::rce
