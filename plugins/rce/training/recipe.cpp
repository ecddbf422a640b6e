#include "plugins/rce/training/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/common/spread.hpp"
#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/descent.hpp"
#include "plugins/rce/training/ramps.hpp"
#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

/// Counting rows alike is best for accuracy, but would give up a rare class. So one with under a
/// quarter of the largest's rows counts more, up to halfway to counting classes alike.
Targets balanced_targets(const Examples& examples) {
  const std::vector<Rows> classes = rows_by_class(examples.labels);
  const auto largest = static_cast<float>(std::ranges::max(classes, {}, &Rows::size).size());
  Targets targets{examples.labels};
  for (const Label label : examples.labels) {
    const float rarity = largest / static_cast<float>(classes[label].size());
    targets.weights.push_back(std::clamp(rarity / 4, 1.0F, std::sqrt(rarity)));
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

/// The factor that makes the mean distance of points to their clusters' centres 1, as a radius.
float to_unit_radius(const Matrix& points, const Clusters& clusters, Metric metric) {
  double sum = 0;
  for (size_t p = 0; p < points.rows(); ++p) {
    sum += distance(points[p], clusters.prototypes.centres[clusters.cluster_of[p]], metric);
  }
  const double radius = length(metric, sum / static_cast<double>(points.rows()));
  return radius > 1e-3 ? static_cast<float>(1 / radius) : 1;
}

/// Builds one recipe from one set of rows.
struct Builder {
  const Recipe& recipe;
  const Examples& examples;
  const Space& space;
  size_t steps;
  const OnProgress& progress;

  Draft draft(size_t fewest_rows, Random random) const {
    return measure(recipe.ramps ? on_ramps(fewest_rows, random) : whitened(fewest_rows, random),
                   examples);
  }

  Model whitened(size_t fewest_rows, Random& random) const {
    Clusters clusters{.cluster_of = Rows(examples.labels.begin(), examples.labels.end())};
    Space::Whitening whitening;
    Matrix points;
    for (int round = 0; round < (recipe.local ? 2 : 1); ++round) {
      whitening = space.whiten(clusters.cluster_of, recipe.shrinkage, recipe.bytes);
      points = space.points() * (whitening.root * whitening.directions);
      clusters = cluster_by_class(points, examples.labels, recipe.neurons, fewest_rows, random);
    }
    const float to_unit = to_unit_radius(points, clusters, recipe.metric);
    clusters.prototypes.centres *= to_unit;
    whitening.directions *= to_unit;
    const Matrix inputs = space.points() * whitening.root;
    tune(clusters.prototypes, whitening.directions, inputs, std::nullopt, random);
    return rounded(whitening.root * whitening.directions, fit_bytes(inputs * whitening.directions),
                   clusters.prototypes);
  }

  Model on_ramps(size_t fewest_rows, Random& random) const {
    const Matrix inputs = with_ones(space.points());
    Matrix ramps = first_ramps(space, recipe.bytes);
    Matrix points = inputs * ramps;
    points.clamp(1);
    Clusters clusters =
        cluster_by_class(points, examples.labels, recipe.neurons, fewest_rows, random);
    Matrix& centres = clusters.prototypes.centres;
    const float limit = to_unit_radius(points, clusters, recipe.metric);
    centres *= limit;
    ramps *= limit;
    tune(clusters.prototypes, ramps, inputs, limit, random);

    // The limits become bytes 0 and 255. The biases move from the outputs to the offsets.
    constexpr float kMiddleByte = 127.5F;
    const std::span<const float> biases = ramps[ramps.rows() - 1];
    ByteScale scale{kMiddleByte / limit};
    for (size_t i = 0; i < biases.size(); ++i) {
      scale.offsets.push_back(kMiddleByte + scale.gain * biases[i]);
      for (size_t n = 0; n < centres.rows(); ++n) centres[n][i] -= biases[i];
    }
    return rounded(ramps, scale, clusters.prototypes);
  }

  void tune(Prototypes& prototypes, Matrix& projection, const Matrix& inputs,
            std::optional<float> limit, Random& random) const {
    if (count_classes(prototypes.labels) < 2) return;
    const Descent descent{
        recipe.metric, steps, recipe.sharpness, recipe.jitter, recipe.adaptation, recipe.pull, 0,
        limit};
    descend(prototypes, projection, inputs, balanced_targets(examples), descent, random, progress);
  }

  Model rounded(const Matrix& map, const ByteScale& scale, const Prototypes& prototypes) const {
    return round_model({space.means(), space.from_codes(map), examples.code_bits}, scale,
                       prototypes, recipe.metric);
  }
};

bool recalls(const Model& model, const Examples& examples) {
  return std::ranges::equal(Classifier(model).classify(examples.codes).best, examples.labels, {},
                            &Answer::label);
}

}  // namespace

Draft cook(const Recipe& recipe, const Examples& examples, const Space& space, size_t steps,
           Random random, const OnProgress& progress) {
  constexpr size_t kFewestRowsInCluster = 5;
  const Builder builder{recipe, examples, space, steps, progress};
  Draft draft = builder.draft(kFewestRowsInCluster, random);
  // A handful of rows gives each class one centre, which cannot hold a truth table such as XOR.
  const bool handful = examples.size() <= std::min(recipe.neurons, 4 * kFewestRowsInCluster);
  if (!handful || recalls(draft.model, examples)) return draft;
  return builder.draft(1, random);
}

}  // namespace radial::rce
