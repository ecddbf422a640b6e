#include "plugins/rce/node/trainer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plugins/rce/training/teaching.hpp"

namespace radial::rce {
namespace {

constexpr Traits between(double min, double max) {
  return {.min = min, .max = max, .role = Role::training};
}

constexpr double kLargestRadius = hw::rce::max_radius(Metric::l1, hw::rce::kMaxBytes);

}  // namespace

Trainer::Trainer(Node* node)
    : method_(node, "learner",
              {{"compact", Method::compact},
               {"zoned", Method::zoned},
               {"hpl", Method::hpl},
               {"dda", Method::dda},
               {"tr", Method::tr}},
              "A projection and few neurons, or one of the paper's four learners"),
      metric_(node, "metric", {{"l2", Metric::l2}, {"l1", Metric::l1}},
              "Distance: the sum of squared or of absolute differences"),
      neurons_(node, "neurons", 128, "The most neurons that the model may have",
               between(1, kMaxNeurons)),
      bytes_(node, "bytes", 32, "compact: the most bytes that a neuron may have", between(1, 128)),
      unknown_(node, "unknown", 0.01, "compact: the share of known rows to be called unknown",
               between(0, 0.5)),
      seed_(node, "seed", 1, "Seeds every random choice", between(0, 1e15)),
      radius_(node, "radius", std::nullopt,
              "zoned, hpl, dda, tr: the first radius, Rmax; by default validated",
              between(0, kLargestRadius)),
      min_radius_(node, "min-radius", std::nullopt,
                  "zoned, hpl: Rmin; by default a fiftieth of the median distance",
                  between(0, kLargestRadius)),
      alpha_(node, "alpha", std::nullopt,
             "zoned, hpl: reduces the radius of new neurons each pass; by default validated",
             between(0, 1)),
      beta_(node, "beta", std::nullopt,
            "zoned: reduces the radius of a neuron in conflict; by default validated",
            between(0, 1)),
      theta_(node, "theta", 5, "zoned: what a row in the middle zone counts", between(1, 255)),
      gamma_(node, "gamma", 10, "zoned: what a row in the core zone counts", between(1, 255)),
      tau_(node, "tau", std::nullopt,
           "zoned, hpl: the least count that keeps a neuron; by default validated",
           between(0, 255)),
      passes_(node, "passes", std::nullopt,
              "zoned, hpl, dda, tr: passes over the rows; by default 8, 8, 4 and 1",
              between(1, kMaxPasses)) {}

void Trainer::check() const {
  const auto only_if = [&](bool applies, const auto&... parameters) {
    for (const Parameter* parameter : {static_cast<const Parameter*>(&parameters)...}) {
      if (applies || !parameter->given()) continue;
      throw UsageError(fmt::format("{}= has no effect with learner={} ({})", parameter->name,
                                   *method_.text(), parameter->help));
    }
  };
  only_if(method() == Method::compact, bytes_, unknown_);
  only_if(method() != Method::compact, radius_, passes_);
  only_if(method() == Method::zoned || method() == Method::hpl, min_radius_, alpha_, tau_);
  only_if(method() == Method::zoned, beta_, theta_, gamma_);
}

size_t Trainer::budget(size_t classes) const {
  const auto neurons = static_cast<size_t>(*neurons_);
  if (neurons_.given() && neurons < classes) {
    throw Error(fmt::format("neurons={0} is too few for {1} classes: give neurons={1} or more",
                            neurons, classes));
  }
  return std::max(neurons, classes);
}

CompactOptions Trainer::compact_options(size_t classes) const {
  return {metric(), budget(classes), static_cast<size_t>(*bytes_), *unknown_, seed()};
}

PaperOptions Trainer::paper_options(size_t classes) const {
  return {method(),
          metric(),
          budget(classes),
          seed(),
          radius_.optional(),
          min_radius_.optional(),
          alpha_.optional(),
          beta_.optional(),
          tau_.optional(),
          *theta_,
          *gamma_,
          passes_.optional()};
}

Lesson Trainer::run_plan(const State& state, const Plan& plan, const Examples& examples,
                         ChipBackend* chip, const Progress& progress) const {
  const PaperOptions options = paper_options(examples.classes);
  Processor* processor =
      chip != nullptr ? &chip->prepare_to_learn(state.model, options.neurons, method()) : nullptr;
  return learn(state.model, examples, plan, options, processor, progress);
}

Outcome Trainer::train(const Examples& examples, std::vector<Symbol> classes, ChipBackend* chip,
                       const Progress& progress) const {
  if (method() == Method::compact) {
    const CompactOptions options = compact_options(examples.classes);
    Compact compact = fit_compact(examples, options, progress);
    Outcome outcome{{std::move(classes), std::move(compact.model)}, std::move(compact.validation)};
    // Few rows show little of the range of many features.
    const size_t allowed =
        usual_saturation(examples, options.unknown_share) + examples.features / examples.size();
    if (options.unknown_share > 0)
      outcome.state.most_saturated = std::min(allowed, examples.features);
    return outcome;
  }
  const Tuned tuned = tune(examples, paper_options(examples.classes), stage(progress, 0, 0.9));
  Outcome outcome{{std::move(classes), untaught_model(examples, metric()), tuned.plan},
                  tuned.validation};
  Lesson lesson = run_plan(outcome.state, tuned.plan, examples, chip, stage(progress, 0.9, 1));
  outcome.state.model = std::move(lesson.model);
  const size_t learned = count_classes(outcome.state.model.network.labels);
  if (learned < examples.classes) {
    outcome.warnings.push_back(fmt::format(
        "only {} of the {} classes have a neuron: raise neurons=, or lower radius=", learned,
        examples.classes));
  }
  return outcome;
}

Outcome Trainer::teach(State state, const Examples& examples, ChipBackend* chip,
                       const Progress& progress) const {
  const size_t neurons = budget(examples.classes);
  double changed_share = 0;
  if (state.plan) {
    const auto full = [&] {
      return Error(
          fmt::format("the network is full at neurons={}: raise it to teach these rows", neurons));
    };
    if (state.model.network.size() > neurons) throw full();
    Lesson lesson = run_plan(state, teaching_plan(*state.plan), examples, chip, progress);
    if (lesson.refused > 0) throw full();
    state.model = std::move(lesson.model);
  } else {
    const CompactOptions options = compact_options(examples.classes);
    Taught taught = teach_compact(state.model, examples, options, progress);
    state.most_saturated =
        std::max(state.most_saturated, usual_saturation(examples, options.unknown_share));
    state.model = std::move(taught.model);
    changed_share = taught.changed_share;
  }
  Outcome outcome{std::move(state)};
  constexpr double kMuchChanged = 0.15;
  if (changed_share > kMuchChanged) {
    outcome.warnings.push_back(
        fmt::format("the lesson changes about {:.0f}% of the model's answers to its old rows; if "
                    "it should not, "
                    "train afresh on old and new rows together",
                    100 * changed_share));
  }
  outcome.validation.add(outcome.state.model, examples);
  if (!outcome.state.plan && outcome.validation.right == 0) {
    outcome.warnings.emplace_back(
        "nothing was learned: the model cannot tell these rows from many of its old ones. If their "
        "labels are right, train afresh on old and new rows together");
  }
  return outcome;
}

}  // namespace radial::rce
