#include "hwblocks/common/vcd.hpp"

#include <doctest/doctest.h>

#include <sstream>

TEST_CASE("a trace holds the changes, in two's complement, and ends at its limit") {
  std::ostringstream text;
  radial::hw::Vcd vcd(text, 100e6, 3);
  int level = -1;
  vcd.probe("unit", "level", 4, [&] { return level; });
  for (const int next : {-1, 2, 5, 7}) {
    vcd.sample();
    level = next;
  }
  CHECK(vcd.full());
  CHECK(text.str() ==
        "$timescale 1ps $end\n$scope module radial $end\n$var wire 1 c clk $end\n"
        "$scope module unit $end\n$var wire 4 s0 level $end\n$upscope $end\n"
        "$upscope $end\n$enddefinitions $end\n"
        "#0\n1c\nb1111 s0\n#5000\n0c\n#10000\n1c\n#15000\n0c\n#20000\n1c\nb10 s0\n#25000\n0c\n");
}
