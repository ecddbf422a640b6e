// Each C++ model against Verilator on the same design. A session is recorded, clock by clock, and
// both sides replay those inputs.
#include <VFastChip.h>
#include <VFastCore.h>
#include <VFastKMeans.h>
#include <VFastLoop.h>
#include <VFastUpdate.h>

#include <memory>
#include <string>
#include <vector>

#include "tests/bench/versus.hpp"
#include "tests/hwblocks/rtl/lockstep.hpp"
#include "tests/hwblocks/rtl/rbfnn_sessions.hpp"
#include "tests/hwblocks/rtl/rce_sessions.hpp"
#include "tests/hwblocks/rtl/shapes.hpp"
#include "tests/support/files.hpp"

namespace radial::rtl {
namespace {

template <class Design>
struct Recording {
  Design design;  ///< as the session left it, with its steady ports set
  std::vector<typename Design::Inputs> clocks;
};

template <class Design>
void replay_on_model(benchmark::State& state, const Recording<Design>& recording) {
  Design design = recording.design;
  for (auto _ : state) {
    for (const auto& in : recording.clocks) {
      design.tick(in);
      benchmark::DoNotOptimize(&design);  // every register is stored on every clock
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(recording.clocks));
}

template <class Rtl, class Design>
void replay_on_rtl(benchmark::State& state, const Recording<Design>& recording) {
  Simulation<Rtl> simulation(1);
  recording.design.hold(simulation.pins());
  for (auto _ : state) {
    for (const auto& in : recording.clocks) {
      recording.design.drive(simulation.pins(), in);
      simulation.settle();
      simulation.edge();
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(recording.clocks));
}

/// The recording is made in lock step, so the two sides are known to be one design.
template <class Rtl, class Design>
void add_case(const std::string& name, const Design& design, const auto& session) {
  Clocked<Design> pair = in_lockstep<Rtl>(design);
  std::vector<typename Design::Inputs> clocks;
  pair.before_edge = [&clocks, check = pair.before_edge](const Design& model, const auto& in) {
    check(model, in);
    clocks.push_back(in);
  };
  session(pair);
  const Recording<Design> recording{pair.design, std::move(clocks)};
  benchmark::RegisterBenchmark((name + "/radial").c_str(), replay_on_model<Design>, recording);
  benchmark::RegisterBenchmark((name + "/verilator").c_str(), replay_on_rtl<Rtl, Design>,
                               recording);
}

}  // namespace
}  // namespace radial::rtl

void radial::bench::register_cases() {
  using namespace rtl;
  Dice no_stalls(1, 0);
  const auto rows = read_rows(test::source_path("samples/digits/train.csv"), 40);
  add_case<VFastChip>("RCE processor, 32 x 128", ChipDesign({.units = 32}), [&](auto& chip) {
    learn_and_recognise(chip, four_learners(800).back(), rows, no_stalls);
  });

  const auto windows = read_windows(test::source_path("samples/photos/camera.jpg"), 4000);
  const std::span<const PhotoWindow> few = std::span(windows).first(32);
  const hw::rbfnn::Parameters parameters = random_parameters(kPaperNetwork, no_stalls);
  add_case<VFastCore>("pulse core, 9-4-1", CoreDesign(kPaperNetwork, 1), [&](auto& core) {
    core.design.parameters = parameters;
    infer(core, few, no_stalls);
  });
  add_case<VFastKMeans>("K-means, 4 x 9", KMeansDesign(kPaperNetwork),
                        [&](auto& kmeans) { cluster(kmeans, windows, 2, no_stalls); });
  add_case<VFastUpdate>("weight update, 4 units", UpdateDesign(kPaperNetwork),
                        [&](auto& update) { random_session(update, 4, no_stalls); });
  add_case<VFastLoop>("learning loop, 9-4-1", LoopDesign(kPaperNetwork, parameters),
                      [&](auto& loop) { teach(loop, few, no_stalls); });
}
