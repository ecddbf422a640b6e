#include "tests/hwblocks/rtl/rbfnn_sessions.hpp"

#include "tests/hwblocks/rtl/sender.hpp"

namespace radial::rtl {
namespace {

namespace pulse = hw::rbfnn;

/// Half of them have only three values to each input, so that distances tie.
pulse::Sample random_sample(const pulse::Shape& shape, Dice& dice) {
  pulse::Sample sample{};
  const bool coarse = dice.chance(50);
  for (int i = 0; i < shape.inputs; ++i) sample[i] = coarse ? 120 + dice.below(3) : dice.edgy(255);
  return sample;
}

int16_t random_weight(Dice& dice) {
  return int16_t(dice.edgy(2 * pulse::kMaxWeight) - pulse::kMaxWeight);
}

/// About one a frame, in a session that stalls.
hw::Stream<pulse::WeightUpdate::WeightWrite> random_write(const pulse::Shape& shape, Dice& dice) {
  return {dice.stalls() && dice.below(shape.max_pulses()) < 2,
          {uint8_t(dice.below(shape.synapses())), random_weight(dice)}};
}

pulse::WeightUpdate::Lesson random_lesson(const pulse::Shape& shape, Dice& dice) {
  const uint32_t count = dice.chance(80) ? dice.below(512) - 128 : dice.edgy(UINT16_MAX) ^ 0x8000;
  pulse::WeightUpdate::Lesson lesson{int16_t(count), uint8_t(dice.edgy(255)),
                                     uint8_t(dice.below(16))};
  for (int j = 0; j < shape.synapses(); ++j) lesson.pulses[j] = dice.edgy(shape.max_pulses());
  return lesson;
}

/// Returns whether a centre moved. Centres are overwritten on `write_percent` of the clocks.
bool run_pass(Clocked<KMeansDesign>& kmeans, std::span<const PhotoWindow> windows,
              uint32_t write_percent, Dice& dice) {
  const auto& [shape, model] = kmeans.design;
  Sender<pulse::KMeans::Member> members;
  for (const PhotoWindow& window : windows) members.words.push_back({window.pixels, false});
  members.words.back().last = true;
  for (;;) {
    pulse::KMeans::In in{.member = members.offer(model.ready(), dice), .out_ready = !dice.stalls()};
    if (dice.chance(write_percent)) {
      in.write = {true, {uint8_t(dice.below(shape.units)), random_sample(shape, dice)}};
    }
    const hw::Stream<bool> moved = model.out();
    kmeans.tick(in);
    if (moved.valid && in.out_ready) return moved.data;
  }
}

std::vector<PhotoWindow> random_windows(const pulse::Shape& shape, Dice& dice) {
  std::vector<PhotoWindow> windows(1 + dice.edgy(20));
  for (PhotoWindow& window : windows) window.pixels = random_sample(shape, dice);
  return windows;
}

}  // namespace

int cluster(Clocked<KMeansDesign>& kmeans, std::span<const PhotoWindow> windows, int most,
            Dice dice) {
  for (int unit = 0; unit < kmeans.design.shape.units; ++unit) {
    kmeans.tick({.write = {true, {uint8_t(unit), windows[unit].pixels}}});
  }
  int passes = 1;
  while (run_pass(kmeans, windows, 0, dice) && passes < most) ++passes;
  return passes;
}

void teach(Clocked<LoopDesign>& loop, std::span<const PhotoWindow> windows, Dice dice) {
  const auto full_count = uint8_t(loop.design.shape.max_pulses());
  Sender<pulse::LearningLoop::Example> examples;
  for (const PhotoWindow& window : windows) {
    examples.words.push_back({window.pixels, uint8_t(window.edge ? full_count : 0), 8});
  }
  while (!examples.done() || !loop.design.model.ready()) {
    loop.tick({.example = examples.offer(loop.design.model.ready(), dice)});
  }
}

std::vector<int16_t> infer(Clocked<CoreDesign>& core, std::span<const PhotoWindow> windows,
                           Dice dice) {
  const pulse::PulseCore& model = core.design.model;
  Sender<pulse::Sample> samples;
  for (const PhotoWindow& window : windows) samples.words.push_back(window.pixels);
  std::vector<int16_t> counts;
  while (counts.size() < windows.size()) {
    const bool out_ready = !dice.stalls();
    if (model.out().valid && out_ready) counts.push_back(model.out().data);
    core.tick({samples.offer(model.ready(out_ready), dice), out_ready});
  }
  return counts;
}

pulse::Parameters random_parameters(const pulse::Shape& shape, Dice& dice) {
  pulse::Parameters parameters;
  for (int unit = 0; unit < shape.units; ++unit) {
    parameters.centres[unit] = random_sample(shape, dice);
    parameters.widths[unit] = dice.chance(50) ? 4 + dice.below(5) : dice.below(16);
  }
  for (int j = 0; j < shape.synapses(); ++j) parameters.weights[j] = random_weight(dice);
  return parameters;
}

void random_session(Clocked<CoreDesign>& core, int batches, Dice dice) {
  for (int i = 0; i < batches; ++i) {
    core.design.parameters = random_parameters(core.design.shape, dice);
    const std::vector<PhotoWindow> windows = random_windows(core.design.shape, dice);
    infer(core, windows, dice);
  }
}

void random_session(Clocked<KMeansDesign>& kmeans, int batches, Dice dice) {
  for (int i = 0; i < batches; ++i) {
    const std::vector<PhotoWindow> windows = random_windows(kmeans.design.shape, dice);
    for (const uint32_t write_percent : {20, 0, 0}) run_pass(kmeans, windows, write_percent, dice);
  }
}

void random_session(Clocked<UpdateDesign>& update, int batches, Dice dice) {
  const auto& [shape, model] = update.design;
  Sender<pulse::WeightUpdate::Lesson> lessons;
  for (int i = 0; i < 8 * batches; ++i) lessons.words.push_back(random_lesson(shape, dice));
  while (!lessons.done() || !model.ready()) {
    update.tick({lessons.offer(model.ready(), dice), random_write(shape, dice)});
  }
}

void random_session(Clocked<LoopDesign>& loop, int batches, Dice dice) {
  const pulse::Shape& shape = loop.design.shape;
  Sender<pulse::LearningLoop::Example> examples;
  for (int i = 0; i < 4 * batches; ++i) {
    examples.words.push_back(
        {random_sample(shape, dice), uint8_t(dice.edgy(255)), uint8_t(dice.below(16))});
  }
  while (!examples.done() || !loop.design.model.ready()) {
    loop.tick({examples.offer(loop.design.model.ready(), dice), random_write(shape, dice)});
  }
}

}  // namespace radial::rtl
