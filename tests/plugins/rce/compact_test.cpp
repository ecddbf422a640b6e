#include "plugins/rce/training/compact.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/task_arena.h>

#include <numeric>

#include "plugins/rce/training/teaching.hpp"
#include "plugins/rce/training/trial.hpp"
#include "tests/plugins/rce/made_up.hpp"
#include "tests/support/simd.hpp"

namespace radial::rce {
namespace {

Compact fitted(const Examples& examples, const CompactOptions& options = {}) {
  return fit_compact(examples, options, ignore_progress);
}

TEST_CASE("a model is the same bytes on every SIMD target and at any thread count") {
  const Examples examples = Clouds{19, 3, 600}.rows(90, 1);
  for (const Metric metric : {Metric::l2, Metric::l1}) {
    const CompactOptions options{.metric = metric, .neurons = 18};
    const Model expected =
        tbb::task_arena(1).execute([&] { return fitted(examples, options).model; });
    test::for_each_simd_target([&] { CHECK(fitted(examples, options).model == expected); });
    CHECK(fitted(examples, {.metric = metric, .neurons = 18, .seed = 2}).model != expected);
  }
}

TEST_CASE("budgets hold, and the share of unknown rows is the one asked for") {
  const Clouds clouds{.features = 30};
  for (const double share : {0.01, 0.1}) {
    const Model model =
        fitted(clouds.rows(3000, 1), {.neurons = 10, .bytes = 6, .unknown_share = share}).model;
    CHECK(model.network.size() <= 10);
    CHECK(model.network.bytes <= 6);
    const Shares result = shares(model, clouds.rows(10000, 2));
    CHECK(result.right > 0.995);
    CHECK(result.unknown > share / 2);
    CHECK(result.unknown < share * 2);
  }
}

TEST_CASE("features that are only noise are left out") {
  const Clouds clouds{.features = 250, .classes = 3, .deviation = 120, .informative = 3};
  CHECK(shares(fitted(clouds.rows(300, 1)).model, clouds.rows(1000, 2)).right > 0.97);
}

/// Rows spread evenly over the codes, of the class that `rule` gives them.
template <class Rule>
Examples rows_by_rule(size_t count, size_t features, uint64_t seed, Rule rule) {
  Random random(seed);
  Examples examples{features, 12, 2};
  for (size_t r = 0; r < count; ++r) {
    const auto row = random_values<int16_t>(random, features, -1000, 1000);
    examples.add(row, rule(row) ? 1 : 0, 0);
  }
  return examples;
}

TEST_CASE("a class that surrounds another in ten dimensions is learned") {
  const auto outside = [](const std::vector<int16_t>& row) {
    return std::inner_product(row.begin(), row.end(), row.begin(), 0) > 3'300'000;
  };
  const Examples examples = rows_by_rule(1500, 10, 1, outside);
  const Model model = fitted(examples).model;
  CHECK(shares(model, rows_by_rule(3000, 10, 2, outside)).right > 0.88);
}

TEST_CASE("thresholds are learned on ramps, which are the same bytes on every SIMD target") {
  const auto rule = [](const std::vector<int16_t>& row) {
    return (std::abs(row[0]) < 300 && row[1] > -500) || (row[2] > 600 && row[3] < 0);
  };
  const Examples examples = rows_by_rule(300, 6, 1, rule);
  const CompactOptions options{.neurons = 16};
  const Model model = fitted(examples, options).model;
  CHECK(model.network.bytes > examples.features);
  CHECK(shares(model, rows_by_rule(3000, 6, 2, rule)).right > 0.92);
  test::for_each_simd_target([&] { CHECK(fitted(examples, options).model == model); });
}

TEST_CASE("a model of one class calls the others unknown") {
  for (const size_t features : {8, 1000}) {
    const Clouds clouds{.features = features};
    const Model model = fitted(clouds.rows(300, 1, 3)).model;
    CHECK(shares(model, clouds.rows(400, 2, 3)).unknown < 0.04);
    CHECK(shares(model, clouds.rows(400, 2)).unknown > 0.73);  // three rows in four are strangers
  }
}

TEST_CASE("a rare class is learned") {
  const Clouds clouds{.classes = 2, .deviation = 300};
  Examples examples = clouds.rows(2000, 1, 1);
  const Examples both = clouds.rows(24, 2);
  for (size_t r = 0; r < both.size(); ++r) examples.add(both.row(r), both.labels[r], 0);
  CHECK(shares(fitted(examples).model, clouds.rows(1000, 3)).right > 0.95);
}

TEST_CASE("recordings with random labels validate at chance") {
  Examples examples = Clouds{.classes = 60, .deviation = 20}.rows(600, 1);
  Random random(1);
  const auto label_of = random_values<Label>(random, 60, 0, 1);
  examples.classes = 2;
  for (size_t r = 0; r < examples.size(); ++r) {
    examples.groups[r] = examples.labels[r];
    examples.labels[r] = label_of[examples.groups[r]];
  }
  CHECK(shares(fitted(examples).validation).right < 0.67);
}

TEST_CASE("one row a class, and rows that are all alike, still give a model") {
  const Examples one_each = Clouds{}.rows(4, 1);
  const Compact compact = fitted(one_each);
  CHECK(compact.validation.rows == 0);
  CHECK(shares(compact.model, one_each).right == 1);
  CHECK(shares(compact.model, one_each).unknown == 0);

  Examples alike = Clouds{.classes = 2}.rows(20, 1);
  std::ranges::fill(alike.codes, 5);
  CHECK(shares(fitted(alike).model, alike).right == 0.5);
}

TEST_CASE("more rows of overlapping classes do a model no harm, but a change is learned") {
  const auto noisy = [](const std::vector<int16_t>& row) {
    return (row[0] + row[1] > 0) != (row[5] % 5 == 0);  // one label in five is flipped
  };
  const Examples old_rows = rows_by_rule(600, 6, 1, noisy);
  const Examples test_rows = rows_by_rule(3000, 6, 2, noisy);
  const Model model = fitted(old_rows).model;
  const double before = shares(model, test_rows).right;
  for (const Examples& lesson :
       {old_rows, rows_by_rule(400, 6, 3, noisy), rows_by_rule(50, 6, 4, noisy)}) {
    CHECK(shares(teach_compact(model, lesson, {}, ignore_progress), test_rows).right >
          before - 0.015);
  }
  const auto reversed = [](const std::vector<int16_t>& row) { return row[0] + row[1] < 0; };
  const Model taught =
      teach_compact(model, rows_by_rule(1000, 6, 5, reversed), {}, ignore_progress);
  CHECK(shares(taught, rows_by_rule(3000, 6, 6, reversed)).right > 0.85);
}

TEST_CASE("rows that all lie at the calibrated distance are known") {
  // Each row is three off the centre in both bytes: at 4.24, which no whole radius equals.
  Examples rows{2, 8, 1};
  for (int r = 0; r < 200; ++r) rows.add(std::vector<int16_t>{3, 3}, 0, 0);
  Draft draft{{.encoder = {2, 2, 8}, .network = {.bytes = 2, .all_contend = true}}, {4}};
  draft.model.network.add(std::vector<uint8_t>{128, 128}, 0, 0);
  const std::vector<Fold> folds{{rows, rows}};
  CHECK(Trial({draft}, folds).validate(folds, 0.01).unknown == 0);
}

TEST_CASE("a full model takes a new class, and keeps the old ones") {
  const Clouds clouds{.classes = 5};
  const Examples old_rows = clouds.rows(1000, 2, 1);
  CompactOptions options;
  const Model model = fitted(clouds.rows(600, 1, 1), options).model;
  options.neurons = model.network.size();
  const Examples everything = clouds.rows(1000, 3);
  const Rows new_class = rows_by_class(everything.labels)[0];

  const Examples lesson = everything.subset({new_class.begin(), new_class.begin() + 20});
  const Model taught = teach_compact(model, lesson, options, ignore_progress);
  CHECK(taught.network.size() == options.neurons);
  CHECK(shares(taught, everything.subset(new_class)).right > 0.97);
  CHECK(shares(taught, everything.subset(new_class)).unknown < 0.2);
  CHECK(shares(taught, old_rows).right > 0.99);
  CHECK(shares(taught, old_rows).unknown < 0.03);
}

}  // namespace
}  // namespace radial::rce
