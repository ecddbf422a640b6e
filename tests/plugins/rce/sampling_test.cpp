#include <doctest/doctest.h>

#include <set>

#include "tests/plugins/rce/made_up.hpp"

namespace radial::rce {
namespace {

TEST_CASE("the sample is bounded, in order, even over the stream, and keeps a rare class whole") {
  constexpr uint32_t kRows = 3 * Sampler::kMaxRows;
  Sampler sampler(1, 1);
  const int16_t code = 0;
  for (uint32_t r = 0; r < kRows; ++r) sampler.add({&code, 1}, r < 50 ? 0 : 1, r);
  const Examples sample = sampler.examples();
  CHECK(sample.size() == Sampler::kMaxRows);
  CHECK(std::ranges::count(sample.labels, 0) == 50);
  CHECK(std::ranges::is_sorted(sample.groups));
  CHECK(sample.groups[sample.size() / 2] == doctest::Approx(kRows / 2.0).epsilon(0.02));
}

TEST_CASE("folds keep groups whole, and hold every row out once") {
  Examples examples = Clouds{}.rows(400, 1);
  for (uint32_t r = 0; r < examples.size(); ++r) examples.groups[r] = r / 37;
  Random random(1);
  size_t held_out = 0;
  for (const Fold& fold : make_folds(examples, 5, SIZE_MAX, random)) {
    const std::set trained(fold.training.groups.begin(), fold.training.groups.end());
    CHECK(std::ranges::none_of(fold.held_out.groups,
                               [&](uint32_t g) { return trained.contains(g); }));
    held_out += fold.held_out.size();
  }
  CHECK(held_out == examples.size());
}

TEST_CASE("a class with one recording is held out in stretches") {
  Examples examples{.features = 1, .code_bits = 12, .classes = 2, .serial = true};
  for (int16_t r = 0; r < 200; ++r) examples.add({&r, 1}, r / 100, r / 100);
  Random random(1);
  const std::vector<int16_t> held_out = make_folds(examples, 5, 1, random).at(0).held_out.codes;
  REQUIRE(held_out.size() == 40);
  CHECK(held_out[19] - held_out[0] == 19);
  CHECK(held_out[39] - held_out[20] == 19);
}

}  // namespace
}  // namespace radial::rce
