#include "plugins/common/random.hpp"

#include <doctest/doctest.h>

namespace radial {
namespace {

// The generator's first numbers are 14514284786278117030, 4620546740167642908,
// 13109570281517897720 and 17462938647148434322: 0.787, 0.250, 0.711 and 0.947 of its range.
TEST_CASE("a shuffle and a lottery follow from the generator's numbers alone") {
  Random random;
  std::vector items{0, 1, 2, 3, 4};
  shuffle_portably(items, random);  // swaps place 4 with 0, 3 with 0, 2 with 2 and 1 with 0
  CHECK(items == std::vector{1, 3, 2, 4, 0});

  random = Random();
  const Lottery lottery({0, 3, 0, 4.5, 1.5, 1, 0});
  for (const size_t expected : {4, 1, 3, 5}) CHECK(lottery.draw(random) == expected);
}

}  // namespace
}  // namespace radial
