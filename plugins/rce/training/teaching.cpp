#include "plugins/rce/training/teaching.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "plugins/common/spread.hpp"
#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/descent.hpp"
#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

struct Neurons {
  Prototypes prototypes;
  std::vector<double> radii;

  size_t size() const { return radii.size(); }
};

Rows unlearned_rows(const Model& model, const Examples& examples) {
  const Answers answers = Classifier(model).classify(examples.codes);
  Rows rows;
  for (uint32_t r = 0; r < examples.size(); ++r) {
    const Answer& answer = answers.best[r];
    if (answer.label != examples.labels[r] || answer.verdict == Verdict::unknown) rows.push_back(r);
  }
  return rows;
}

/// Needs a class with two neurons.
void merge_closest_pair(Neurons& neurons, Metric metric) {
  auto& [centres, labels] = neurons.prototypes;
  const Matrix apart = distances(centres, centres.transposed(), metric);
  std::tuple closest(std::numeric_limits<float>::max(), uint32_t{0}, uint32_t{0});
  for (uint32_t a = 0; a < labels.size(); ++a) {
    for (uint32_t b = a + 1; b < labels.size(); ++b) {
      if (labels[a] == labels[b]) closest = std::min(closest, {apart[a][b], a, b});
    }
  }
  const auto [distance, kept, gone] = closest;
  for (size_t i = 0; i < centres.columns(); ++i) {
    centres[kept][i] = (centres[kept][i] + centres[gone][i]) / 2;
  }
  neurons.radii[kept] =
      std::max(neurons.radii[kept], neurons.radii[gone]) + length(metric, distance) / 4;
  Rows others;
  for (uint32_t n = 0; n < labels.size(); ++n) {
    if (n != gone) others.push_back(n);
  }
  centres = centres.pick(others);
  labels.erase(labels.begin() + gone);
  neurons.radii.erase(neurons.radii.begin() + gone);
}

/// `unit` is the length that the descent takes for 1.
void tune_centres(Prototypes& prototypes, const Prototypes& old, Matrix points,
                  std::vector<Label> labels, float unit, Metric metric, Random& random,
                  const OnProgress& progress) {
  std::vector<float> weights(labels.size(), 1);
  // Each old centre must hold its ground against all the new rows that fall to a neuron.
  const float old_weight = std::max(1.0F, float(labels.size()) / float(old.labels.size()));
  points.append(old.centres);
  labels.insert(labels.end(), old.labels.begin(), old.labels.end());
  weights.resize(labels.size(), old_weight);
  points *= 1 / unit;
  prototypes.centres *= 1 / unit;
  Matrix no_projection;
  descend(prototypes, no_projection, points, {labels, weights},
          {.metric = metric, .steps = 200, .sharpness = 1}, random, progress);
  prototypes.centres *= unit;
}

/// Widens radii until each taught row that is nearest to its own class fires, strays apart.
void cover(Network& network, const Matrix& points, std::span<const Label> labels) {
  constexpr double kHeadroom = 1.2;
  const Matrix apart =
      distances(points, to_points(network.centres, network.bytes).transposed(), network.metric);
  std::vector<std::vector<double>> members(network.size());
  for (size_t p = 0; p < points.rows(); ++p) {
    const size_t n = std::ranges::min_element(apart[p]) - apart[p].begin();
    if (network.labels[n] == labels[p]) members[n].push_back(length(network.metric, apart[p][n]));
  }
  for (size_t n = 0; n < network.size(); ++n) {
    if (members[n].empty()) continue;
    const double needed = std::ceil(kHeadroom * quantile(members[n], 0.95));
    network.radii[n] =
        std::max(network.radii[n], uint32_t(std::min<double>(needed, network.max_radius())));
  }
}

}  // namespace

Model teach_compact(const Model& model, const Examples& examples, const CompactOptions& options,
                    const OnProgress& progress) {
  const Network& network = model.network;
  const Rows unlearned = unlearned_rows(model, examples);
  if (unlearned.empty() && network.size() <= options.neurons) return model;
  Random random(options.seed);
  const Matrix points = to_points(encode(model.encoder, examples.codes), network.bytes);
  const Prototypes old{to_points(network.centres, network.bytes), network.labels};
  Neurons neurons{old, {network.radii.begin(), network.radii.end()}};
  std::vector<double> radii = neurons.radii;
  const double usual_radius = std::max(quantile(radii, 0.5), 1.0);

  // Half of the room is left for the next lesson.
  const size_t room = options.neurons - std::min(options.neurons, network.size());
  const size_t wanted = std::max(room / 2, options.neurons / 4);
  const Prototypes added =
      cluster_by_class(points.pick(unlearned), examples.subset(unlearned).labels, wanted, 1, random)
          .prototypes;
  neurons.prototypes.centres.append(added.centres);
  neurons.prototypes.labels.insert(neurons.prototypes.labels.end(), added.labels.begin(),
                                   added.labels.end());
  neurons.radii.resize(neurons.prototypes.labels.size(), usual_radius);
  while (neurons.size() > options.neurons) merge_closest_pair(neurons, network.metric);

  const Matrix before = neurons.prototypes.centres;
  tune_centres(neurons.prototypes, old, points, examples.labels,
               static_cast<float>(usual_radius / 2), network.metric, random, progress);
  Model taught{model.encoder, network.emptied()};
  std::vector<uint8_t> centre(network.bytes);
  for (size_t n = 0; n < neurons.size(); ++n) {
    std::ranges::transform(neurons.prototypes.centres[n], centre.begin(), round_to_byte);
    // A neuron that moved away from its old rows must still reach them.
    const double moved =
        length(network.metric, distance(before[n], neurons.prototypes.centres[n], network.metric));
    const double radius = std::min<double>(
        std::sqrt(neurons.radii[n] * neurons.radii[n] + moved * moved), network.max_radius());
    taught.network.add(centre, static_cast<uint32_t>(radius), neurons.prototypes.labels[n]);
  }
  cover(taught.network, points, examples.labels);
  return taught;
}

}  // namespace radial::rce
