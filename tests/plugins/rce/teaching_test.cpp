#include "plugins/rce/training/teaching.hpp"

#include <doctest/doctest.h>

#include "plugins/rce/classifier.hpp"
#include "tests/plugins/rce/made_up.hpp"

namespace radial::rce {
namespace {

Model trained(const Examples& examples, const CompactOptions& options = {}) {
  return fit_compact(examples, options, ignore_progress).model;
}

Model taught_by(const Model& model, const Examples& lesson, const CompactOptions& options = {}) {
  return teach_compact(model, lesson, options, ignore_progress).model;
}

Model taught_row_by_row(Model model, const Examples& rows, const CompactOptions& options = {}) {
  for (uint32_t row = 0; row < rows.size(); ++row)
    model = taught_by(model, rows.subset({row}), options);
  return model;
}

/// One label in five is flipped.
bool noisy_rule(const std::vector<int16_t>& row) {
  return (row[0] + row[1] > 0) != (row[5] % 5 == 0);
}

TEST_CASE("a full model takes a new class, and keeps the old ones") {
  const Clouds clouds{.classes = 5};
  const Examples old_rows = clouds.rows(1000, 2, 1);
  CompactOptions options;
  const Model model = trained(clouds.rows(600, 1, 1));
  options.neurons = model.network.size();
  const Examples everything = clouds.rows(1000, 3);
  const Rows new_class = rows_by_class(everything.labels)[0];

  const Examples lesson = everything.subset({new_class.begin(), new_class.begin() + 20});
  const Model taught = taught_by(model, lesson, options);
  CHECK(taught.network.size() == options.neurons);
  CHECK(shares(taught, everything.subset(new_class)).right > 0.97);
  CHECK(shares(taught, everything.subset(new_class)).unknown < 0.2);
  CHECK(shares(taught, old_rows).right > 0.99);
  CHECK(shares(taught, old_rows).unknown < 0.03);
}

TEST_CASE("more rows of overlapping classes do a model no harm, but a change is learned") {
  const Examples old_rows = rows_by_rule(600, 6, 1, noisy_rule);
  const Examples test_rows = rows_by_rule(3000, 6, 2, noisy_rule);
  const Model model = trained(old_rows);
  const double before = shares(model, test_rows).right;
  for (const Examples& lesson :
       {old_rows, rows_by_rule(400, 6, 3, noisy_rule), rows_by_rule(50, 6, 4, noisy_rule)}) {
    CHECK(shares(taught_by(model, lesson), test_rows).right > before - 0.015);
  }
  const auto reversed = [](const std::vector<int16_t>& row) { return row[0] + row[1] < 0; };
  const Taught taught =
      teach_compact(model, rows_by_rule(1000, 6, 5, reversed), {}, ignore_progress);
  CHECK(shares(taught.model, rows_by_rule(3000, 6, 6, reversed)).right > 0.85);
  CHECK(taught.changed_share > 0.7);
}

TEST_CASE("good parts of another kind get neurons, and other parts stay unknown") {
  const auto good_parts = [](int16_t level, uint64_t seed) {
    Examples parts = rows_by_rule(200, 4, seed, [](const auto&) { return false; });
    for (int16_t& code : parts.codes) code = static_cast<int16_t>(level + code / 8);
    parts.classes = 1;
    return parts;
  };
  const Model model = trained(good_parts(0, 1));
  const Model taught = taught_by(model, good_parts(400, 2));
  CHECK(taught.network.size() > model.network.size());
  CHECK(shares(taught, good_parts(0, 3)).unknown < 0.05);
  CHECK(shares(taught, good_parts(400, 4)).unknown < 0.1);
  CHECK(shares(taught, good_parts(-400, 5)).unknown > 0.95);
}

TEST_CASE("a correction is learned, and takes few other rows with it") {
  const Clouds clouds;
  const Model model = trained(clouds.rows(600, 1));
  const Examples test_rows = clouds.rows(2000, 2);
  for (uint64_t seed = 3; seed < 9; ++seed) {
    Examples correction = clouds.rows(1, seed);
    correction.labels[0] = 1 + seed % 3;
    const Model taught = taught_by(model, correction);
    CHECK(shares(taught, correction).right == 1);
    CHECK(shares(taught, test_rows).right > 0.98);
  }
}

TEST_CASE("many small lessons keep a full model of many classes, with or without its memory") {
  const Clouds clouds{.classes = 30, .deviation = 330};
  const CompactOptions options{.neurons = 60};
  Model model = trained(clouds.rows(2400, 1), options);
  const Examples test_rows = clouds.rows(3000, 2);
  const double before = shares(model, test_rows).right;
  REQUIRE(before < 0.95);  // or the lessons would have nothing to teach
  SUBCASE("as it was trained") {}
  SUBCASE("as release 0.1.0 saved it") { model.memory = {}; }
  const Model taught = taught_row_by_row(model, clouds.rows(150, 3), options);
  CHECK(taught.network != model.network);
  CHECK(taught.network.size() <= options.neurons);
  CHECK(shares(taught, test_rows).right > before - 0.04);
}

}  // namespace
}  // namespace radial::rce
