#include "plugins/rbfnn/train/hybrid.hpp"

#include <algorithm>

#include "plugins/rbfnn/train/refine.hpp"

namespace radial::rbfnn {
namespace {

constexpr size_t kClusterSamples = size_t{1} << 13;
constexpr size_t kLessonsAPass = size_t{1} << 15;

/// The samples come in random order, so the first distinct ones are the paper's random start.
std::vector<Inputs> find_centres(std::vector<Inputs> samples, int dimensions, size_t count,
                                 LearningRules& rules) {
  samples.resize(std::min(samples.size(), kClusterSamples));
  std::vector<Inputs> centres;
  for (const Inputs& sample : samples) {
    if (centres.size() == count) break;
    if (std::ranges::find(centres, sample) == centres.end()) centres.push_back(sample);
  }
  if (!centres.empty()) rules.cluster(samples, dimensions, centres);
  centres.resize(count);
  return centres;
}

std::vector<Inputs> scalar_centres(std::span<const Lesson> lessons, int units,
                                   LearningRules& rules) {
  constexpr int kMiddlePixel = 4;
  std::vector<Inputs> greys;
  for (const Lesson& lesson : lessons) greys.push_back({lesson.inputs[kMiddlePixel]});
  std::vector<Inputs> centres = find_centres(std::move(greys), 1, units, rules);
  for (Inputs& centre : centres) centre.fill(uint8_t{centre[0]});
  return centres;
}

std::vector<Inputs> centres_by_class(std::span<const Lesson> lessons, int dimensions, int units,
                                     LearningRules& rules) {
  std::vector<Inputs> centres;
  for (const bool edge : {true, false}) {
    std::vector<Inputs> samples;
    for (const Lesson& lesson : lessons) {
      if (lesson.edge == edge) samples.push_back(lesson.inputs);
    }
    const int count = edge ? units - units / 2 : units / 2;
    const std::vector<Inputs> found = find_centres(std::move(samples), dimensions, count, rules);
    centres.insert(centres.end(), found.begin(), found.end());
  }
  return centres;
}

/// A shorter frame has smaller errors, which a larger shift makes up for. Rates below 6 round the
/// many small errors of the background to nothing, and the few large ones then bias the output.
void learn_weights(std::span<const Lesson> lessons, std::initializer_list<int> rates,
                   LearningRules& rules, rbfnn_network& network) {
  const size_t count = std::min(lessons.size(), kLessonsAPass);
  size_t start = 0;
  for (const int rate : rates) {
    if (start + count > lessons.size()) start = 0;
    rules.adjust_weights(lessons.subspan(start, count),
                         rate + RBFNN_MAX_FRAME_BITS - network.frame_bits, network);
    start += count;
  }
}

}  // namespace

rbfnn_network learn_network(const NetworkPlan& plan, std::span<const Lesson> lessons,
                            LearningRules& rules) {
  rbfnn_network network{.input_count = rbfnn_stages[plan.stage].input_count,
                        .unit_count = uint8_t(plan.units),
                        .frame_bits = uint8_t(plan.frame_bits)};
  const bool scalar = plan.stage == RBFNN_PIXELS;
  const std::vector<Inputs> centres =
      scalar ? scalar_centres(lessons, plan.units, rules)
             : centres_by_class(lessons, network.input_count, plan.units, rules);
  for (int j = 0; j < plan.units; ++j) {
    std::ranges::copy(centres[j], network.units[j].centre);
    network.units[j].width = uint8_t(plan.width);
  }
  if (plan.refine) {
    refine(lessons, scalar, network);
    learn_weights(lessons, {7, 6}, rules, network);
  } else {
    learn_weights(lessons, {8, 7, 7, 6}, rules, network);
  }
  return network;
}

int64_t squared_error(const rbfnn_network& network, std::span<const Lesson> lessons) {
  int64_t sum = 0;
  for (const Lesson& lesson : lessons) {
    const int64_t error =
        rbfnn_output(&network, lesson.inputs.data()) - target_count(lesson, network);
    sum += error * error;
  }
  return sum;
}

}  // namespace radial::rbfnn
