// The RTL against the C++ models: every output, on every clock. A difference throws, which fails
// the test with the clock and the port. The checks here show that the sessions did some work.
#include "tests/hwblocks/rtl/lockstep.hpp"

#include <VOddChip.h>
#include <VOddCore.h>
#include <VOddKMeans.h>
#include <VOddUpdate.h>
#include <VPaperChip.h>
#include <VPaperCore.h>
#include <VPaperKMeans.h>
#include <VPaperLoop.h>
#include <VWideChip.h>
#include <doctest/doctest.h>

#include <array>
#include <filesystem>

#include "tests/hwblocks/rtl/rbfnn_sessions.hpp"
#include "tests/hwblocks/rtl/rce_sessions.hpp"
#include "tests/hwblocks/rtl/shapes.hpp"
#include "tests/support/files.hpp"

namespace radial::rtl {
namespace {

constexpr std::array kStallPercents = {0, 30, 80};

template <class Rtl>
void check_random_chip(const hw::rce::Shape& shape, int batches) {
  for (const int stalls : kStallPercents) {
    CAPTURE(stalls);
    auto chip = in_lockstep<Rtl>(ChipDesign(shape), stalls + 1);
    const ChipTally tally = random_session(chip, batches, Dice(stalls, stalls));
    for (const int count : tally.statuses) CHECK(count > 0);
    CHECK(tally.neurons_added > 0);
    CHECK(tally.refused_as_full > 0);
  }
}

template <class Rtl>
void check_learners(const hw::rce::Shape& shape, const std::vector<LabelledRow>& rows,
                    uint32_t spread) {
  auto chip = in_lockstep<Rtl>(ChipDesign(shape));
  for (const hw::rce::Rule& rule : four_learners(spread)) {
    const ChipTally tally = learn_and_recognise(chip, rule, rows, Dice(rule.start_radius, 10));
    CHECK(tally.neurons_added >= shape.units);
    CHECK(tally.right_labels > rows.size() / 4);
  }
}

template <class Rtl, class Design>
void check_random(const Design& design, int batches) {
  for (const int stalls : kStallPercents) {
    CAPTURE(stalls);
    auto pair = in_lockstep<Rtl>(design, stalls + 1);
    CHECK_NOTHROW(random_session(pair, batches, Dice(stalls, stalls)));
  }
}

/// The paper's hybrid learning, each step on the block that does it.
void check_hybrid_learning(const std::filesystem::path& photo) {
  const std::vector<PhotoWindow> windows = read_windows(photo, 10000);
  auto kmeans = in_lockstep<VPaperKMeans>(KMeansDesign(kPaperNetwork));
  CHECK(cluster(kmeans, windows, 6, Dice(1, 10)) > 1);

  hw::rbfnn::Parameters parameters{.centres = kmeans.design.model.centres()};
  parameters.widths.fill(5);
  auto loop = in_lockstep<VPaperLoop>(LoopDesign(kPaperNetwork, parameters));
  teach(loop, std::span(windows).first(400), Dice(2, 50));

  auto core = in_lockstep<VPaperCore>(CoreDesign(kPaperNetwork, 1));
  core.design.parameters = parameters;
  core.design.parameters.weights = loop.design.model.weights();
  const std::span<const PhotoWindow> unseen = std::span(windows).last(400);
  const std::vector<int16_t> counts = infer(core, unseen, Dice(3, 50));
  int edge_lead = 0;
  for (size_t i = 0; i < counts.size(); ++i) edge_lead += unseen[i].edge ? counts[i] : -counts[i];
  CHECK(edge_lead > 0);
}

TEST_CASE("the RCE processor agrees with its RTL on random requests") {
  check_random_chip<VPaperChip>(kPaperChip, 30);
  check_random_chip<VWideChip>(kWideChip, 100);
  check_random_chip<VOddChip>(kOddChip, 300);
}

TEST_CASE("the RCE processor agrees with its RTL while four learners learn handwritten digits") {
  const std::vector<LabelledRow> digits =
      read_rows(test::source_path("samples/digits/train.csv"), 150);
  check_learners<VPaperChip>(kPaperChip, digits, 800);
  check_learners<VWideChip>(kWideChip, digits, 120);
}

TEST_CASE("the pulse-mode blocks agree with their RTL on random words") {
  Dice dice(1, 0);
  check_random<VOddCore>(CoreDesign(kOddNetwork, kOddLanes), 300);
  check_random<VOddKMeans>(KMeansDesign(kOddKMeans), 300);
  check_random<VOddUpdate>(UpdateDesign(kOddNetwork), 300);
  check_random<VPaperCore>(CoreDesign(kPaperNetwork, 1), 30);
  check_random<VPaperKMeans>(KMeansDesign(kPaperNetwork), 100);
  check_random<VPaperLoop>(LoopDesign(kPaperNetwork, random_parameters(kPaperNetwork, dice)), 30);
}

TEST_CASE("the pulse-mode blocks agree with their RTL while they learn a photograph's edges") {
  check_hybrid_learning(test::source_path("samples/photos/camera.jpg"));
}

TEST_SUITE("data") {
  TEST_CASE("the RCE processor agrees with its RTL on the gas sensors") {
    check_learners<VPaperChip>(kPaperChip, read_rows(test::data_path("gas/train.csv"), 400), 400);
  }

  TEST_CASE("the pulse-mode blocks agree with their RTL on the paper's dinosaurs") {
    check_hybrid_learning(test::data_path("wang/test/dinosaur-430.jpg"));
  }
}

}  // namespace
}  // namespace radial::rtl
