#include "plugins/rce/training/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/common/spread.hpp"
#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/descent.hpp"
#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

/// Halfway between counting rows alike, which is best for accuracy, and classes alike, which is
/// best for a rare class.
Targets balanced_targets(const Examples& examples) {
  const std::vector<Rows> classes = rows_by_class(examples.labels);
  Targets targets{examples.labels};
  const auto even_share = static_cast<float>(examples.size()) / float(classes.size());
  for (const Label label : examples.labels) {
    targets.weights.push_back(std::sqrt(even_share / float(classes[label].size())));
  }
  return targets;
}

/// Drops the neurons that no row of their class needs, and measures the others' spread.
Draft measure(const Model& model, const Examples& examples) {
  const Network& network = model.network;
  std::vector<std::vector<double>> members(network.size());
  std::vector<double> lengths;
  std::vector<bool> served(examples.classes);
  const Answers answers = Classifier(model).classify(examples.codes);
  for (size_t r = 0; r < examples.size(); ++r) {
    const Answer& answer = answers.best[r];
    lengths.push_back(length(network.metric, answer.distance));
    if (answer.label != examples.labels[r]) continue;
    members[answer.neuron].push_back(lengths.back());
    served[answer.label] = true;
  }
  const double usual = std::max(quantile(lengths, 0.5), 1.0);
  Draft draft{{model.encoder, network.emptied()}};
  for (size_t n = 0; n < network.size(); ++n) {
    if (members[n].empty() && served[network.labels[n]]) continue;
    members[n].push_back(usual);
    // A few stray rows should not claim all the space around them: take their width to the 3/4.
    // Overlapping windows say still less of where the next recording will fall: to the 1/4.
    const double root = std::sqrt(std::max(quantile(members[n], 0.95) / usual, 1.0));
    draft.spreads.push_back(usual * (examples.serial ? 1 : root) * std::sqrt(root));
    draft.model.network.add(network.centre(n), 0, network.labels[n]);
  }
  return draft;
}

/// The mean distance of points to their clusters' centres, as a radius. It is never 0.
float mean_radius(const Matrix& points, const Matrix& centres, const Rows& cluster_of,
                  Metric metric) {
  double sum = 0;
  for (size_t p = 0; p < points.rows(); ++p) {
    sum += distance(points[p], centres[cluster_of[p]], metric);
  }
  const double radius = length(metric, sum / static_cast<double>(points.rows()));
  return radius > 1e-3 ? static_cast<float>(radius) : 1;
}

Draft cook_clusters(const Recipe& recipe, const Examples& examples, const Space& space,
                    size_t steps, size_t fewest_rows, Random random, const OnProgress& progress) {
  Clusters clusters{.cluster_of = Rows(examples.labels.begin(), examples.labels.end())};
  Space::Whitening whitening;
  Matrix points;
  for (int round = 0; round < (recipe.local ? 2 : 1); ++round) {
    whitening = space.whiten(clusters.cluster_of, recipe.shrinkage, recipe.bytes);
    points = space.points() * (whitening.root * whitening.directions);
    clusters = cluster_by_class(points, examples.labels, recipe.neurons, fewest_rows, random);
  }
  Prototypes& prototypes = clusters.prototypes;
  const float to_unit =
      1 / mean_radius(points, prototypes.centres, clusters.cluster_of, recipe.metric);
  points *= to_unit;
  prototypes.centres *= to_unit;
  whitening.directions *= to_unit;

  if (count_classes(prototypes.labels) > 1) {
    const Descent descent{recipe.metric, steps, recipe.sharpness, recipe.jitter, recipe.adaptation};
    const Matrix whitened = space.points() * whitening.root;
    descend(prototypes, whitening.directions, whitened, balanced_targets(examples), descent, random,
            progress);
    points = whitened * whitening.directions;
  }
  const Projection projection{
      space.means(), space.from_codes(whitening.root * whitening.directions), examples.code_bits};
  return measure(round_model(projection, points, prototypes, recipe.metric), examples);
}

bool recalls(const Model& model, const Examples& examples) {
  return std::ranges::equal(Classifier(model).classify(examples.codes).best, examples.labels, {},
                            &Answer::label);
}

}  // namespace

Draft cook(const Recipe& recipe, const Examples& examples, const Space& space, size_t steps,
           Random random, const OnProgress& progress) {
  constexpr size_t kFewestRowsInCluster = 5;
  Draft draft =
      cook_clusters(recipe, examples, space, steps, kFewestRowsInCluster, random, progress);
  // A handful of rows gives each class one centre, which cannot hold a truth table such as XOR.
  const bool handful = examples.size() <= std::min(recipe.neurons, 4 * kFewestRowsInCluster);
  if (!handful || recalls(draft.model, examples)) return draft;
  return cook_clusters(recipe, examples, space, steps, 1, random, progress);
}

}  // namespace radial::rce
