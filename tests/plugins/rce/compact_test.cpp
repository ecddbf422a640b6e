#include "plugins/rce/training/compact.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/task_arena.h>

#include <numeric>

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

TEST_CASE("rows of a few categories are not unknown by the rounding of a radius") {
  Examples examples{3, 12, 2};
  Random random(1);
  for (int r = 0; r < 300; ++r) {
    auto row = random_values<int16_t>(random, 3, 0, 1);
    const Label label = row[0] != 0 && random() % 10 != 0 ? 1 : 0;
    for (int16_t& code : row) code = static_cast<int16_t>(1000 * code - 500);
    examples.add(row, label, 0);
  }
  for (const uint64_t seed : {1, 2, 3}) {
    CHECK(shares(fitted(examples, {.seed = seed}).validation).unknown < 0.03);
  }
}

}  // namespace
}  // namespace radial::rce
