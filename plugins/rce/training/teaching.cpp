#include "plugins/rce/training/teaching.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/memory.hpp"
#include "plugins/rce/training/rounding.hpp"

namespace radial::rce {
namespace {

enum class News : uint8_t {
  none,         ///< its errors are as many as the classes' overlap explains
  corrections,  ///< a few rows that must come out right, and nothing more
  change,       ///< the classes have moved
  new_class,
};

struct Reading {
  News news;
  Rows unlearned;  ///< the rows that get neurons
};

Reading read_lesson(const Model& model, const Examples& lesson) {
  constexpr double kFewErrors = 4;
  std::vector<Rows> neurons_of = rows_by_class(model.network.labels);
  neurons_of.resize(lesson.classes);
  const Answers answers = Classifier(model).classify(lesson.codes);
  Rows wrong;
  Rows unlearned;
  bool new_class = false;
  double errors = 0;
  for (uint32_t r = 0; r < lesson.size(); ++r) {
    const bool error = answers.best[r].label != lesson.labels[r];
    errors += error ? 1 : 0;
    new_class |= neurons_of[lesson.labels[r]].empty();
    if (answers.best[r].verdict == Verdict::unknown) {
      unlearned.push_back(r);
    } else if (error) {
      wrong.push_back(r);
    }
  }
  const auto rows = static_cast<double>(lesson.size());
  const double usual = rows * model.memory.errors_in_1000 / 1000;
  const bool mostly_wrong = 2 * errors > rows && errors <= kFewErrors;
  if (!new_class && !mostly_wrong && errors <= usual + 2 * std::sqrt(usual))
    return {News::none, unlearned};
  unlearned.insert(unlearned.end(), wrong.begin(), wrong.end());
  if (new_class) return {News::new_class, unlearned};
  return {errors > kFewErrors ? News::change : News::corrections, unlearned};
}

/// A careful attempt moves only the new neurons, and draws tight bounds around the lesson. A
/// generous one moves all, and gives the lesson's surroundings to it too.
struct Attempt {
  double weight;  ///< of the lesson, over that of all the old rows
  bool generous = false;
};

constexpr Attempt kGenerous{2, true};

/// From the one to prefer to the last resort.
std::vector<Attempt> attempts_for(News news) {
  if (news == News::none) return {{0}};
  if (news == News::corrections) return {{0.01}, {0.1}, {1}, kGenerous};
  if (news == News::change) return {kGenerous, {0.1}};
  return {{1, true}};
}

/// Twice as sharp as the model's own odds, which are 9 to 1 at its margin.
float careful_sharpness(const Network& network, double usual_radius) {
  constexpr double kTwiceLogOfNine = 4.4;
  const double unit = network.metric == Metric::l2 ? usual_radius * usual_radius / 4 : usual_radius;
  return float(std::clamp(kTwiceLogOfNine * unit / std::max(network.margin, 1U), 4.0, 50.0));
}

/// A short lesson is repeated, so that every batch of the descent has some of it. A row of it
/// never counts for less than an old one.
WeightedRows course_of(const WeightedRows& lesson, double weight, WeightedRows old) {
  const size_t repeats = std::max<size_t>(1, old.labels.size() / 3 / lesson.labels.size());
  const double each = std::max(1.0, weight * old.total() / lesson.total()) / double(repeats);
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    old.points.append(lesson.points);
    old.labels.insert(old.labels.end(), lesson.labels.begin(), lesson.labels.end());
  }
  old.weights.resize(old.labels.size(), static_cast<float>(each));
  return old;
}

/// Makes attempts at one lesson, and judges them on made-up rows that none was tuned to.
struct Teacher {
  const Network& network;
  size_t budget;
  WeightedRows lesson;
  WeightedRows rehearsal;
  WeightedRows examination;

  Prototypes first_places(const Rows& unlearned, Random& random) const {
    if (unlearned.empty()) return {Matrix(0, network.bytes)};
    std::vector<Label> labels;
    for (const uint32_t row : unlearned) labels.push_back(lesson.labels[row]);
    // Half of the room is left for the next lesson.
    const size_t room = budget - std::min(budget, network.size());
    const size_t wanted = std::max(room / 2, budget / 4);
    return cluster_by_class(lesson.points.pick(unlearned), labels, wanted, 1, random).prototypes;
  }

  Neurons make(Attempt attempt, const Prototypes& added, Random& random,
               const OnProgress& progress) const {
    Neurons neurons(network);
    neurons.add(added);
    const WeightedRows course = course_of(lesson, attempt.weight, rehearsal);
    const float sharpness =
        attempt.generous ? 1 : careful_sharpness(network, neurons.usual_radius());
    neurons.tune(course, sharpness, attempt.generous, random, progress);
    if (neurons.size() <= budget) return neurons;
    while (neurons.size() > budget) neurons.drop_one(course);
    if (attempt.generous) neurons.tune(course, sharpness, true, random, [](double) {});
    return neurons;
  }

  double changed_share(const Neurons& neurons) const {
    return neurons.weight_wrong(examination) / examination.total();
  }

  /// A change outweighs the old rows, corrections are worth a part of them, and other rows count
  /// as much as each of them.
  double cost(const Neurons& neurons, News news) const {
    constexpr double kWorthOfCorrections = 0.15;
    const double worth = news == News::corrections ? kWorthOfCorrections : kGenerous.weight;
    const double each = news == News::none ? 1 / examination.total() : worth / lesson.total();
    return changed_share(neurons) + each * neurons.weight_wrong(lesson);
  }
};

}  // namespace

Taught teach_compact(const Model& model, const Examples& examples, const CompactOptions& options,
                     const OnProgress& progress) {
  constexpr size_t kClusters = 32;
  const Network& network = model.network;
  const bool fits = network.size() <= options.neurons;
  const auto [news, unlearned] = read_lesson(model, examples);
  if (unlearned.empty() && fits) return {model};

  Random random(options.seed);
  Memory memory = model.memory.counts.empty() ? memory_of_centres(network) : model.memory;
  const Teacher teacher{network,
                        options.neurons,
                        {to_points(encode(model.encoder, examples.codes), network.bytes),
                         examples.labels, std::vector<float>(examples.size(), 1)},
                        rehearse(memory, network, random),
                        rehearse(memory, network, random)};
  const Prototypes added = teacher.first_places(unlearned, random);

  Neurons best(network);
  // Without new neurons, old ones would have to swell to reach the unknown rows.
  constexpr double kForStaying = 0.005;
  double least =
      fits && news != News::new_class ? teacher.cost(best, news) + kForStaying : HUGE_VAL;
  const std::vector<Attempt> attempts = attempts_for(news);
  for (double done = 0, each = 1 / double(attempts.size()); const Attempt attempt : attempts) {
    Neurons neurons = teacher.make(attempt, added, random, stage(progress, done, done + each));
    done += each;
    const double cost = teacher.cost(neurons, news);
    if (cost >= least) continue;
    least = cost;
    best = std::move(neurons);
    if (news != News::corrections || best.weight_wrong(teacher.lesson) == 0) break;
  }
  best.cover(teacher.lesson);

  Taught taught{{model.encoder, network.emptied(), std::move(memory)}, teacher.changed_share(best)};
  best.settle(taught.model.network);
  remember(teacher.lesson.points, examples.labels, kClusters, taught.model.memory, random);
  return taught;
}

}  // namespace radial::rce
