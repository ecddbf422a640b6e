#include "plugins/rce/training/teaching.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "plugins/common/spread.hpp"
#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/descent.hpp"
#include "plugins/rce/training/news.hpp"
#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

struct Neurons {
  Prototypes prototypes;
  std::vector<double> radii;

  size_t size() const { return radii.size(); }
};

/// The rows that the centres are tuned to.
struct Course {
  Matrix points;
  std::vector<Label> labels;
  std::vector<float> weights;

  void add(const Matrix& more, std::span<const Label> their_labels, float weight) {
    points.append(more);
    labels.insert(labels.end(), their_labels.begin(), their_labels.end());
    weights.resize(labels.size(), weight);
  }
};

/// Adds the random rows that the model knows, with its answers. Where a few neurons serve a wide
/// space, their centres alone cannot stand in for the old rows.
void add_made_up_rows(const Model& model, Course& course, Random& random) {
  constexpr uint32_t kRows = 2000;
  constexpr float kWeight = 0.1F;
  // Codes span 8 standard deviations, and these spread about as much as real ones.
  const int reach = (1 << model.encoder.code_bits) / 5;
  std::vector<int16_t> codes(size_t{kRows} * model.encoder.features);
  for (int16_t& code : codes) code = static_cast<int16_t>(int(random() % (2 * reach + 1)) - reach);
  const Answers answers = Classifier(model).classify(codes);
  Rows known;
  std::vector<Label> labels;
  for (uint32_t r = 0; r < kRows; ++r) {
    if (answers.best[r].verdict == Verdict::unknown) continue;
    known.push_back(r);
    labels.push_back(answers.best[r].label);
  }
  course.add(to_points(encode(model.encoder, codes), model.network.bytes).pick(known), labels,
             kWeight);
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

void add_neurons(Neurons& neurons, const Matrix& points, std::span<const Label> labels,
                 double radius, size_t budget, Random& random) {
  // Half of the room is left for the next lesson.
  const size_t room = budget - std::min(budget, neurons.size());
  const size_t wanted = std::max(room / 2, budget / 4);
  const Prototypes added = cluster_by_class(points, labels, wanted, 1, random).prototypes;
  Prototypes& all = neurons.prototypes;
  all.centres.append(added.centres);
  all.labels.insert(all.labels.end(), added.labels.begin(), added.labels.end());
  neurons.radii.resize(all.labels.size(), radius);
}

/// `unit` is the length that the descent takes for 1. Returns the centres' new places.
Matrix tune_centres(Prototypes prototypes, Course course, float unit, const Descent& descent,
                    Random& random, const OnProgress& progress) {
  course.points *= 1 / unit;
  prototypes.centres *= 1 / unit;
  Matrix no_projection;
  descend(prototypes, no_projection, course.points, {course.labels, course.weights}, descent,
          random, progress);
  prototypes.centres *= unit;
  return std::move(prototypes.centres);
}

/// Adds the neurons to `network` at their new places.
void settle(const Neurons& neurons, const Matrix& places, Network& network) {
  std::vector<uint8_t> centre(network.bytes);
  for (size_t n = 0; n < neurons.size(); ++n) {
    std::ranges::transform(places[n], centre.begin(), round_to_byte);
    // A neuron that moved away from its old rows must still reach them.
    const double moved =
        length(network.metric, distance(neurons.prototypes.centres[n], places[n], network.metric));
    const double radius = std::min<double>(
        std::sqrt(neurons.radii[n] * neurons.radii[n] + moved * moved), network.max_radius());
    network.add(centre, static_cast<uint32_t>(radius), neurons.prototypes.labels[n]);
  }
}

size_t count_right(const Model& model, const Examples& examples) {
  Validation validation;
  validation.add(model, examples);
  return validation.right;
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
  const News news = news_in(examples, model);
  const bool fits = network.size() <= options.neurons;
  if (news.rows.empty() && fits) return model;
  Random random(options.seed);
  const Matrix points = to_points(encode(model.encoder, examples.codes), network.bytes);
  const Prototypes old{to_points(network.centres, network.bytes), network.labels};
  Neurons neurons{old, {network.radii.begin(), network.radii.end()}};
  std::vector<double> radii = neurons.radii;
  const double usual_radius = std::max(quantile(radii, 0.5), 1.0);

  add_neurons(neurons, points.pick(news.rows), examples.subset(news.rows).labels, usual_radius,
              options.neurons, random);
  Descent descent{.metric = network.metric, .steps = 200, .sharpness = 1};
  // The old centres were placed by far more rows, so they move only if they must.
  if (!news.changed && neurons.size() <= options.neurons) descent.fixed = network.size();
  while (neurons.size() > options.neurons) merge_closest_pair(neurons, network.metric);

  Course course;
  course.add(points, examples.labels, 1);
  // Each old centre must hold its ground against all the new rows that fall to a neuron.
  course.add(old.centres, old.labels,
             std::max(1.0F, float(examples.size()) / float(network.size())));
  // Made-up rows would hold the very space that a new class needs.
  if (!news.new_class) add_made_up_rows(model, course, random);
  const Matrix places =
      tune_centres(neurons.prototypes, std::move(course), static_cast<float>(usual_radius / 2),
                   descent, random, progress);

  Model taught{model.encoder, network.emptied()};
  settle(neurons, places, taught.network);
  if (fits && !news.new_class && count_right(taught, examples) < count_right(model, examples))
    taught = model;
  cover(taught.network, points, examples.labels);
  return taught;
}

}  // namespace radial::rce
