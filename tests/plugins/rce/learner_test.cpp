#include <doctest/doctest.h>

#include "plugins/rce/processor.hpp"
#include "plugins/rce/training/paper.hpp"
#include "plugins/rce/training/software_learner.hpp"
#include "tests/plugins/rce/made_up.hpp"

namespace radial::rce {
namespace {

constexpr std::array kPaperMethods = {Method::zoned, Method::hpl, Method::dda, Method::tr};

/// Shows a learner rows of one feature, as {value, label}, in one pass.
Network learned(Method method, Rule settings,
                std::initializer_list<std::pair<uint8_t, Label>> rows) {
  settings.conflict = rule_of(method).conflict;
  settings.any_class_covers = rule_of(method).any_class_covers;
  SoftwareLearner learner({1}, settings, 10);
  for (const auto& [value, label] : rows) learner.learn({&value, 1}, label);
  learner.end_pass();
  return learner.network();
}

TEST_CASE("a row inside another class's neuron is treated as each learner says") {
  using Radii = std::vector<uint32_t>;
  const Rule rule{.start_radius = 40, .beta = 192};
  CHECK(learned(Method::tr, rule, {{100, 0}, {110, 1}}).radii == Radii{40});
  CHECK(learned(Method::hpl, rule, {{100, 0}, {110, 1}}).radii == Radii{40, 40});
  CHECK(learned(Method::dda, rule, {{100, 0}, {110, 1}}).radii == Radii{9, 40});
  CHECK(learned(Method::zoned, rule, {{100, 0}, {110, 1}}).radii == Radii{30, 40});
}

TEST_CASE("one row near a centre outweighs three on a rim") {
  const Rule rule{
      .start_radius = 30, .min_radius = 10, .middle_gain = 5, .core_gain = 10, .min_count = 6};
  const Network network =
      learned(Method::zoned, rule, {{50, 0}, {71, 0}, {29, 0}, {80, 0}, {200, 1}, {190, 1}});
  CHECK(network.centres == std::vector<uint8_t>{200});
}

TEST_CASE("learning on the chip ends with the same neurons as in software") {
  Random random(2);
  size_t refusals = 0;
  for (uint64_t trial = 0; trial < 64; ++trial) {
    const Examples examples = Clouds{1 + random() % 9, 3, 300}.rows(80, trial);
    const PaperOptions options{kPaperMethods[trial % 4], Metric(trial / 4 % 2), 5 + random() % 40,
                               trial};
    const Model start = untaught_model(examples, options.metric);
    const auto pick = [&](int low, int high) {
      return std::uniform_int_distribution(low, high)(random);
    };
    Plan plan{rule_of(options.method), pick(1, 5)};
    Rule& rule = plan.rule;
    rule.start_radius = pick(5, int(start.network.max_radius()) / 5);
    rule.min_radius = pick(0, int(rule.start_radius) / 2);
    rule.alpha = pick(128, 256);
    rule.beta = pick(128, 256);
    rule.middle_gain = pick(1, 100);
    rule.core_gain = pick(100, 255);
    rule.min_count = pick(0, 1) * pick(0, 150);

    Processor chip(
        {uint32_t(options.neurons), start.network.bytes, uint32_t(pick(1, 3)), 0, options.metric});
    const Lesson soft = learn(start, examples, plan, options, nullptr, ignore_progress);
    const Lesson hard = learn(start, examples, plan, options, &chip, ignore_progress);
    CHECK(soft.model.network.size() > 0);
    CHECK(hard.model == soft.model);
    CHECK(hard.refused == soft.refused);
    refusals += soft.refused;

    const Examples more = Clouds{examples.features, 4, 300}.rows(30, trial + 100);
    CHECK(learn(soft.model, more, teaching_plan(plan), options, &chip, ignore_progress).model ==
          learn(soft.model, more, teaching_plan(plan), options, nullptr, ignore_progress).model);
  }
  CHECK(refusals > 0);
}

TEST_CASE("each learner finds its own radii, within the budget") {
  const Clouds clouds;
  const Examples examples = clouds.rows(400, 1);
  for (const Method method : kPaperMethods) {
    const PaperOptions options{.method = method, .neurons = 24};
    const Plan plan = tune(examples, options, ignore_progress).plan;
    const Model model = learn(untaught_model(examples, options.metric), examples, plan, options,
                              nullptr, ignore_progress)
                            .model;
    CHECK(model.network.size() <= 24);
    const Shares result = shares(model, clouds.rows(1000, 2));
    CHECK(result.right > 0.98);
    CHECK(result.unknown < 0.05);
  }
}

}  // namespace
}  // namespace radial::rce
