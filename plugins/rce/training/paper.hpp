// The paper's four learners, each a setting of one rule, tuned alike on held-out rows.
#pragma once

#include <optional>

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/examples.hpp"
#include "plugins/rce/training/validation.hpp"

namespace radial::rce {

class Processor;

enum class Method : uint8_t { compact, zoned, hpl, dda, tr };

/// What is left empty is chosen by validation.
struct PaperOptions {
  Method method = Method::zoned;
  Metric metric = Metric::l2;
  size_t neurons = 128;
  uint64_t seed = 1;
  std::optional<int> radius;
  std::optional<int> min_radius;
  std::optional<double> alpha;
  std::optional<double> beta;
  std::optional<int> tau;
  int theta = 5;
  int gamma = 10;
  std::optional<int> passes;
};

constexpr int kMaxPasses = 1000;

/// What sets a learner apart, before any radius or rate is chosen.
Rule rule_of(Method method);

struct Plan {
  Rule rule;
  int passes = 1;
};

struct Lesson {
  Model model;
  size_t refused = 0;  ///< rows of the last pass that needed a neuron when there was no room
};

struct Tuned {
  Plan plan;
  Validation validation;
};

/// A model with no neurons, which takes the top 8 bits of each code.
Model untaught_model(const Examples& examples, Metric metric);

/// Finds the plan with the best strict accuracy within the budget of neurons.
Tuned tune(const Examples& examples, const PaperOptions& options, const OnProgress& progress);

/// Adds to `start`, showing it the rows in a seeded order. With a `chip`, which must have
/// `options.neurons` units, the chip does the learning; the neurons are the same.
Lesson learn(const Model& start, const Examples& examples, const Plan& plan,
             const PaperOptions& options, Processor* chip, const OnProgress& progress);

/// The plan for adding rows to a model whose own rows are gone: it may not prune, since the old
/// neurons would count nothing.
Plan teaching_plan(Plan plan);

}  // namespace radial::rce
