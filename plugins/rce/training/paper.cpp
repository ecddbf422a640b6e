#include "plugins/rce/training/paper.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "plugins/rce/processor.hpp"
#include "plugins/rce/training/software_learner.hpp"

namespace radial::rce {
namespace {

using hw::rce::Conflict;

constexpr size_t kTuningRows = 1500;

/// The median distance between rows, as a radius.
double typical_distance(const Examples& examples, Metric metric, Random& random) {
  constexpr size_t kProbes = 128;
  Rows rows = shuffled_rows(examples.size(), random);
  rows.resize(std::min(rows.size(), kProbes));
  Model probes = untaught_model(examples, metric);
  Network& network = probes.network;
  network.centres = encode(probes.encoder, examples.subset(rows).codes);
  network.radii.resize(rows.size());
  network.labels.resize(rows.size());
  const Bank bank(network);
  Bank::Workspace work;
  std::vector<Key> distances;
  for (size_t n = 1; n < network.size(); ++n) {
    for (const Key key : bank.measure(network.centre(n), work).first(n)) {
      if (key > 0) distances.push_back(key % kSilent);
    }
  }
  if (distances.empty()) return 1;
  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, middle);
  return length(metric, *middle);
}

hw::rce::Rate to_rate(double share) { return std::lround(share * hw::rce::kUnitRate); }

/// The values to try for a setting: the user's, else these.
template <class T>
std::vector<T> choices(const std::optional<T>& given, std::vector<T> values) {
  if (given) return {*given};
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::vector<Plan> plans_to_try(const PaperOptions& options, double typical, uint32_t max_radius) {
  const auto radii = [&](const std::optional<int>& given, std::initializer_list<double> shares) {
    std::vector<int> values;
    for (const double share : shares) values.push_back(int(std::ceil(share * typical)));
    values = choices(given, values);
    for (int& value : values) value = std::min(value, int(max_radius));
    return values;
  };
  std::vector<Plan> plans = {{rule_of(options.method)}};
  const auto vary = [&](const auto& values, auto set) {
    std::vector<Plan> varied;
    for (const Plan& plan : plans) {
      for (const auto value : values) set(varied.emplace_back(plan).rule, value);
    }
    plans = std::move(varied);
  };
  const auto set_start = [](Rule& rule, int radius) { rule.start_radius = radius; };
  Plan& base = plans[0];
  if (options.method == Method::tr) {
    base.passes = options.passes.value_or(1);
    vary(radii(options.radius, {1, .8, .65, .5, .42, .35, .3, .26, .22, .19, .16, .13, .1, .07}),
         set_start);
    return plans;
  }
  if (options.method == Method::dda) {
    base.passes = options.passes.value_or(4);
    vary(radii(options.radius, {2, 1.4, 1, .8, .65, .5, .4, .3, .2}), set_start);
    return plans;
  }
  base.passes = options.passes.value_or(8);
  vary(radii(options.radius, {1, .7, .5, .35, .25}), set_start);
  vary(radii(options.min_radius, {.02}),
       [](Rule& rule, int radius) { rule.min_radius = std::min<int>(radius, rule.start_radius); });
  vary(choices(options.alpha, {.95, .8}), [](Rule& rule, double a) { rule.alpha = to_rate(a); });
  vary(choices(options.tau, {1, 4}), [](Rule& rule, int tau) { rule.min_count = tau; });
  if (options.method == Method::hpl) return plans;
  vary(choices(options.beta, {.98, .94}), [&](Rule& rule, double beta) {
    rule.beta = to_rate(beta);
    rule.middle_gain = options.theta;
    rule.core_gain = options.gamma;
  });
  return plans;
}

/// The last pass prunes like the others, unless that would leave a class with no neuron.
template <class Learner>
Lesson run_passes(Learner& learner, const Model& start, const Examples& examples, int passes,
                  uint64_t seed, const OnProgress& progress) {
  constexpr size_t kRowsBetweenReports = 1024;
  Random random(seed);
  const Rows order = shuffled_rows(examples.size(), random);
  const std::vector<uint8_t> bytes = encode(start.encoder, examples.codes);
  const size_t width = start.network.bytes;
  Lesson lesson{start};
  for (int pass = 0; pass < passes; ++pass) {
    if (pass > 0) learner.end_pass();
    lesson.refused = 0;
    for (size_t i = 0; i < order.size(); ++i) {
      if (i % kRowsBetweenReports == 0)
        progress((pass + double(i) / double(order.size())) / passes);
      lesson.refused +=
          !learner.learn({&bytes[order[i] * width], width}, examples.labels[order[i]]);
    }
  }
  lesson.model.network = learner.network();
  learner.end_pass();
  Network pruned = learner.network();
  if (count_classes(pruned.labels) == count_classes(lesson.model.network.labels)) {
    lesson.model.network = std::move(pruned);
  }
  return lesson;
}

Validation validate(const Plan& plan, const std::vector<Fold>& folds, PaperOptions options,
                    const OnProgress& progress) {
  // Neurons grow about as the root of the rows, so a fold must leave room for its missing fifth.
  options.neurons -= options.neurons / 8;
  Validation validation;
  for (const auto& [training, held_out] : folds) {
    const Model start = untaught_model(training, options.metric);
    validation.add(learn(start, training, plan, options, nullptr, progress).model, held_out);
  }
  return validation;
}

}  // namespace

Rule rule_of(Method method) {
  const Conflict other = method == Method::dda ? Conflict::exclude : Conflict::keep;
  return {.conflict = method == Method::zoned ? Conflict::reduce : other,
          .any_class_covers = method == Method::tr};
}

Model untaught_model(const Examples& examples, Metric metric) {
  const auto bytes = static_cast<uint32_t>(examples.features);
  return {{bytes, bytes, examples.code_bits},
          {bytes, metric, hw::rce::max_distance(metric, bytes)}};
}

Tuned tune(const Examples& examples, const PaperOptions& options, const OnProgress& progress) {
  Random random(options.seed);
  const std::vector<Plan> plans =
      plans_to_try(options, typical_distance(examples, options.metric, random),
                   hw::rce::max_radius(options.metric, examples.features));
  const std::vector<Fold> folds = make_folds(examples, 5, kTuningRows, random);
  std::vector<Tuned> tried(plans.size());
  std::atomic<int> done = 0;
  tbb::parallel_for(size_t{0}, plans.size(), [&](size_t i) {
    const auto report = [&](double) { progress(done / double(plans.size())); };
    tried[i] = {plans[i], validate(plans[i], folds, options, report)};
    ++done;
  });
  // Of equals the later plan has the smaller radius, and so claims less of the empty space.
  return *std::ranges::max_element(tried.rbegin(), tried.rend(), {},
                                   [](const Tuned& t) { return t.validation.right_and_known; });
}

Lesson learn(const Model& start, const Examples& examples, const Plan& plan,
             const PaperOptions& options, Processor* chip, const OnProgress& progress) {
  if (chip != nullptr) {
    chip->load(start, plan.rule);
    return run_passes(*chip, start, examples, plan.passes, options.seed, progress);
  }
  SoftwareLearner learner(start.network, plan.rule, options.neurons);
  return run_passes(learner, start, examples, plan.passes, options.seed, progress);
}

Plan teaching_plan(Plan plan) {
  plan.rule.min_count = 0;
  // TR would never give a new class a neuron inside an old one.
  plan.rule.any_class_covers = false;
  return plan;
}

}  // namespace radial::rce
