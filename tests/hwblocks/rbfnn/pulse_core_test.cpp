#include "hwblocks/rbfnn/pulse_core.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

namespace radial::hw::rbfnn {
namespace {

Sample random_sample(std::mt19937& random, const Shape& shape) {
  Sample sample{};
  for (int i = 0; i < shape.inputs; ++i) sample[i] = uint8_t(random());
  return sample;
}

Parameters random_parameters(std::mt19937& random, const Shape& shape) {
  Parameters parameters;
  for (int j = 0; j < shape.units; ++j) {
    parameters.centres[j] = random_sample(random, shape);
    parameters.widths[j] = uint8_t(4 + random() % 7);
  }
  for (int j = 0; j < shape.synapses(); ++j) {
    parameters.weights[j] = int16_t(int(random() % 65535) - kMaxWeight);
  }
  return parameters;
}

/// Equation 1 in real numbers.
double ideal_output(const Shape& shape, const Parameters& parameters, const Sample& sample) {
  double sum = parameters.weights[shape.units];
  for (int j = 0; j < shape.units; ++j) {
    double squares = 0;
    for (int i = 0; i < shape.inputs; ++i) {
      squares += std::pow(sample[i] - parameters.centres[j][i], 2);
    }
    sum += parameters.weights[j] * std::exp2(-squares / (256 << parameters.widths[j]));
  }
  return sum / 32768 * shape.max_pulses();
}

struct CoreRun {
  std::vector<int> outputs;
  int clocks = 0;
};

CoreRun run_core(PulseCore core, const Parameters& parameters, const std::vector<Sample>& samples,
                 double stall_share) {
  std::mt19937 random(5);
  std::bernoulli_distribution stall(stall_share);
  CoreRun run;
  Stream<Sample> in;
  for (size_t sent = 0; run.outputs.size() < samples.size(); ++run.clocks) {
    if (!in.valid && sent < samples.size() && !stall(random)) in = {true, samples[sent++]};
    const bool out_ready = !stall(random);
    const bool taken = core.ready(out_ready);
    if (out_ready && core.out().valid) run.outputs.push_back(core.out().data);
    core.tick(parameters, in, out_ready);
    if (taken) in.valid = false;
  }
  return run;
}

TEST_CASE("a pulse multiplier gives the product, rounded towards zero, a pulse at a time") {
  const Weights factors{0, 1, 129, 16384, -16384, 21845, 32767, -32767, -300, 9000};
  const Pulses counts{255, 255, 255, 3, 3, 100, 255, 255, 219, 0};
  PulseMultipliers bank({.units = 9});
  std::array<int, 10> pulses_out{};
  for (bank.start(counts); bank.counting(); bank.count_pulses(factors)) {
    for (int j = 0; j < 10; ++j) pulses_out[j] += int{bank.pulse_out(j, factors[j])};
  }
  for (int j = 0; j < 10; ++j) {
    CHECK(bank.product(j) == counts[j] * factors[j] / 32768);
    CHECK(pulses_out[j] == std::abs(bank.product(j)));
  }
}

TEST_CASE("the core follows equation 1, whatever its lanes and stalls") {
  std::mt19937 random(1);
  for (const Shape shape : {Shape{9, 4, 8}, Shape{3, 2, 6}, Shape{1, 1, 4}}) {
    const Parameters parameters = random_parameters(random, shape);
    std::vector<Sample> samples(100);
    for (Sample& sample : samples) sample = random_sample(random, shape);
    const CoreRun plain = run_core({shape, 1}, parameters, samples, 0);
    // A step of the ROM is 4.4% of a unit's pulses, and each synapse rounds twice.
    const double slack = shape.synapses() * 2 + 0.044 * shape.max_pulses();
    for (size_t i = 0; i < samples.size(); ++i) {
      CHECK(std::abs(plain.outputs[i] - ideal_output(shape, parameters, samples[i])) < slack);
    }
    for (const int lanes : {1, 3, 20}) {
      CHECK(run_core({shape, lanes}, parameters, samples, 0.6).outputs == plain.outputs);
    }
  }
}

TEST_CASE("each lane finishes a sample every Tf clocks") {
  const auto clocks = [](int lanes, size_t samples) {
    return run_core({Shape{}, lanes}, {}, std::vector<Sample>(samples), 0).clocks;
  };
  CHECK(clocks(1, 1) == 258);
  CHECK(clocks(1, 11) - clocks(1, 1) == 2560);
  CHECK(clocks(8, 88) - clocks(8, 8) == 2560);
}

}  // namespace
}  // namespace radial::hw::rbfnn
