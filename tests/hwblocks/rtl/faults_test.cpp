// Proof that the lock-step tests can fail: their random sessions, on a copy of both sides in which
// plant_faults.cmake has planted small faults, one live at a time.
#include <VPlantedChip.h>
#include <VPlantedCore.h>
#include <VPlantedKMeans.h>
#include <VPlantedUpdate.h>
#include <doctest/doctest.h>

#include <iterator>
#include <string>

#include "planted_faults.hpp"
#include "tests/hwblocks/rtl/lockstep.hpp"
#include "tests/hwblocks/rtl/rbfnn_sessions.hpp"
#include "tests/hwblocks/rtl/rce_sessions.hpp"
#include "tests/hwblocks/rtl/shapes.hpp"

namespace radial::rtl {
namespace {

template <class Rtl, class Design>
void check_faults(const std::string& name, const Design& design) {
  const auto run_with = [&](int fault) {
    constexpr int kStalls = 30;
    planted_fault = fault;
    auto pair = in_lockstep<Rtl>(design);
    random_session(pair, 300, Dice(kStalls, kStalls));
  };
  REQUIRE_NOTHROW(run_with(-1));
  int planted = 0;
  for (int fault = 0; fault < std::ssize(kPlantedFaults); ++fault) {
    if (kPlantedFaults[fault].design != name) continue;
    INFO("plant_faults.cmake, ", std::string(kPlantedFaults[fault].change));
    CHECK_THROWS_AS(run_with(fault), Disagreement);
    ++planted;
  }
  CHECK(planted >= 2);
}

TEST_CASE("a fault in the RTL or in the C++ model is caught") {
  check_faults<VPlantedChip>("chip", ChipDesign(kOddChip));
  check_faults<VPlantedCore>("core", CoreDesign(kOddNetwork, kOddLanes));
  check_faults<VPlantedKMeans>("kmeans", KMeansDesign(kOddKMeans));
  check_faults<VPlantedUpdate>("update", UpdateDesign(kOddNetwork));
}

}  // namespace
}  // namespace radial::rtl
