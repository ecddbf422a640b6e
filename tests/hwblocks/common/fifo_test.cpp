#include "hwblocks/common/fifo.hpp"

#include <doctest/doctest.h>

#include <deque>
#include <random>

TEST_CASE("a FIFO under random stalls behaves as a bounded queue") {
  std::mt19937 random(1);
  for (const size_t depth : {1, 2, 5}) {
    radial::hw::Fifo<int> fifo(depth);
    std::deque<int> queue;
    for (int clock = 0; clock < 500; ++clock) {
      REQUIRE(fifo.ready() == (queue.size() < depth));
      REQUIRE(fifo.out().valid == !queue.empty());
      if (!queue.empty()) REQUIRE(fifo.out().data == queue.front());

      const bool offer = random() % 2 == 0;
      const bool take = random() % 2 == 0;
      const bool accepted = offer && queue.size() < depth;
      fifo.tick({offer, clock}, take);
      if (take && !queue.empty()) queue.pop_front();
      if (accepted) queue.push_back(clock);
    }
    CHECK(fifo.high_water() == depth);
  }
}
