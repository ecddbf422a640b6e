#include "plugins/features/scaling.hpp"

#include <map>

#include "tests/plugins/features/signal_reference.hpp"
#include "tests/support/simd.hpp"

namespace radial::features {
namespace {

TEST_CASE("vector and clocked scaling give the reference's codes") {
  std::mt19937 random(9);
  const auto any_size = [&] { return static_cast<int32_t>(random()) >> random() % 32; };
  Scaling scaling(5003);
  Raw raw;
  Samples expected;
  for (radial_scale& scale : scaling) {
    scale = {any_size(), static_cast<int16_t>(any_size()), static_cast<int16_t>(1 + random() % 40)};
    expected.push_back(radial_scale_feature(&scale, raw.emplace_back(any_size())));
  }
  Samples codes(raw.size());
  hw::sensor::ScalingUnit unit = make_scaling_unit(scaling);
  hw::sensor::Meter meter;
  scale_row(unit, raw, meter, codes.data());
  CHECK(codes == expected);
  CHECK(meter.cycles == 5003 + 1);
  test::for_each_simd_target([&] {
    std::ranges::fill(codes, 0);
    VectorScaling(scaling).scale_row(raw, codes.data());
    CHECK(codes == expected);
  });
}

TEST_CASE("scaling spreads four sigmas over the codes, and saturates beyond them") {
  RowSample<int32_t> sample(3);
  for (int32_t row = 0; row < 1000; ++row) {
    sample.offer(Raw{row % 2 ? 100 : -100, 1'000'000'000 + row % 2 * 2, 7});
  }
  const Scaling scaling = learn_scaling(sample, 3);
  for (const auto& [raw, expected] :
       std::map<Raw, Samples>{{{0, 1'000'000'001, 7}, {0, 0, 0}},
                              {{400, 1'000'000'000, 9}, {2047, -512, 2}},
                              {{INT32_MAX, INT32_MIN, INT32_MIN}, {2047, -2047, -2047}}}) {
    Samples codes(3);
    VectorScaling(scaling).scale_row(raw, codes.data());
    CHECK(codes == expected);
  }
}

}  // namespace
}  // namespace radial::features
