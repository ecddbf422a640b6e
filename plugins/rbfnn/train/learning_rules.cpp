#include "plugins/rbfnn/train/learning_rules.hpp"

#include <algorithm>
#include <bit>

namespace radial::rbfnn {
namespace {

size_t nearest_centre(const Inputs& sample, int dimensions, std::span<const Inputs> centres) {
  const auto distance = [&](const Inputs& centre) {
    int sum = 0;
    for (int i = 0; i < dimensions; ++i) sum += (sample[i] - centre[i]) * (sample[i] - centre[i]);
    return sum;
  };
  std::pair<int, size_t> best{distance(centres[0]), 0};
  for (size_t j = 1; j < centres.size(); ++j) best = std::min(best, {distance(centres[j]), j});
  return best.second;
}

Inputs mean_of(std::span<const Inputs> members, int dimensions) {
  Inputs mean{};
  for (int i = 0; i < dimensions; ++i) {
    size_t sum = 0;
    for (const Inputs& member : members) sum += member[i];
    mean[i] = uint8_t(sum / members.size());
  }
  return mean;
}

int within_weight_range(int value) {
  return std::clamp<int>(value, -RBFNN_MAX_WEIGHT, RBFNN_MAX_WEIGHT);
}

}  // namespace

void SoftwareRules::cluster(std::span<const Inputs> samples, int dimensions,
                            std::span<Inputs> centres) {
  bool moved = true;
  for (int pass = 0; moved && pass < kMaxPasses; ++pass) {
    std::vector<std::vector<Inputs>> members(centres.size());
    for (const Inputs& sample : samples) {
      members[nearest_centre(sample, dimensions, centres)].push_back(sample);
    }
    moved = false;
    for (size_t j = 0; j < centres.size(); ++j) {
      if (members[j].empty()) continue;
      const Inputs mean =
          mean_of({members[j].data(), std::bit_floor(members[j].size())}, dimensions);
      moved |= mean != centres[j];
      centres[j] = mean;
    }
  }
}

void SoftwareRules::adjust_weights(std::span<const Lesson> lessons, int rate,
                                   rbfnn_network& network) {
  const int bias_pulses = (1 << network.frame_bits) - 1;
  for (const Lesson& lesson : lessons) {
    std::array<int, RBFNN_MAX_UNITS> pulses;
    int error = target_count(lesson, network) - rbfnn_product(bias_pulses, network.bias);
    for (int j = 0; j < network.unit_count; ++j) {
      pulses[j] = rbfnn_pulses(&network, j, lesson.inputs.data());
      error -= rbfnn_product(pulses[j], network.units[j].weight);
    }
    const int step = within_weight_range(error * (1 << rate));
    const auto adjust = [step](int16_t& weight, int count) {
      weight = int16_t(within_weight_range(weight + rbfnn_product(count, step)));
    };
    for (int j = 0; j < network.unit_count; ++j) adjust(network.units[j].weight, pulses[j]);
    adjust(network.bias, bias_pulses);
  }
}

}  // namespace radial::rbfnn
