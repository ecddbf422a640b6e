#include "plugins/rbfnn/hardware/chip_rules.hpp"

#include "plugins/rbfnn/hardware/chip_config.hpp"

namespace radial::rbfnn {

ChipRules::ChipRules(const hw::rbfnn::Shape& shape, hw::Vcd* trace)
    : kmeans_(shape), loop_(shape), trace_(trace) {
  if (trace_ == nullptr) return;
  kmeans_.probe(*trace_);
  loop_.probe(*trace_);
}

void ChipRules::cluster(std::span<const Inputs> samples, int dimensions,
                        std::span<Inputs> centres) {
  kmeans_ = hw::rbfnn::KMeans({.inputs = dimensions, .units = int(centres.size())});
  for (size_t j = 0; j < centres.size(); ++j)
    clock_kmeans({.write = {true, {uint8_t(j), centres[j]}}});
  bool moved = true;
  for (int pass = 0; moved && pass < kMaxPasses; ++pass) moved = run_pass(samples);
  std::copy_n(kmeans_.centres().begin(), centres.size(), centres.begin());
}

bool ChipRules::run_pass(std::span<const Inputs> samples) {
  for (const Inputs& sample : samples) {
    clock_kmeans({.member = {true, {sample, &sample == &samples.back()}}});
  }
  while (!kmeans_.out().valid) clock_kmeans({});
  const bool moved = kmeans_.out().data;
  clock_kmeans({});
  return moved;
}

void ChipRules::adjust_weights(std::span<const Lesson> lessons, int rate, rbfnn_network& network) {
  const hw::rbfnn::Parameters start = parameters_of(network);
  loop_.configure(start.centres, start.widths);
  for (uint8_t j = 0; j <= network.unit_count; ++j)
    clock_loop({.write = {true, {j, start.weights[j]}}});
  for (const Lesson& lesson : lessons) {
    const auto target = uint8_t(target_count(lesson, network));
    clock_loop({.example = {true, {lesson.inputs, target, uint8_t(rate)}}});
    while (!loop_.ready()) clock_loop({});
  }
  for (int j = 0; j < network.unit_count; ++j) network.units[j].weight = loop_.weights()[j];
  network.bias = loop_.weights()[network.unit_count];
}

void ChipRules::clock_kmeans(const hw::rbfnn::KMeans::In& in) {
  kmeans_.tick(in);
  ++cycles_.kmeans;
  if (trace_ != nullptr) trace_->sample();
}

void ChipRules::clock_loop(const hw::rbfnn::LearningLoop::In& in) {
  loop_.tick(in);
  ++cycles_.weights;
  if (trace_ != nullptr) trace_->sample();
}

}  // namespace radial::rbfnn
