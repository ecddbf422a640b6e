// A trained RCE classifier. reference/rce.h defines what these numbers mean.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "hwblocks/rce/formats.hpp"
#include "plugins/rce/reference/rce.h"

namespace radial::rce {

using hw::rce::Metric;
using hw::rce::Rule;
using Verdict = hw::rce::Status;
using Label = uint16_t;

struct Encoder {
  uint32_t features = 0;
  uint32_t bytes = 0;
  int code_bits = 0;
  std::vector<int8_t> weights;  ///< [bytes][features]; empty to take the top 8 bits of each code
  std::vector<int32_t> biases;
  std::vector<uint8_t> shifts;

  bool projects() const { return !weights.empty(); }
  radial_rce_encoder view() const {
    return {uint16_t(features), uint16_t(bytes),
            uint8_t(code_bits), projects() ? weights.data() : nullptr,
            biases.data(),      shifts.data()};
  }
  bool operator==(const Encoder&) const = default;
};

struct Network {
  uint32_t bytes = 0;
  Metric metric = Metric::l2;
  uint32_t margin = 0;
  bool all_contend = false;
  std::vector<uint8_t> centres;  ///< [neurons][bytes]
  std::vector<uint32_t> radii;
  std::vector<Label> labels;

  size_t size() const { return labels.size(); }
  uint32_t max_radius() const { return hw::rce::max_radius(metric, bytes); }
  std::span<const uint8_t> centre(size_t neuron) const { return {&centres[neuron * bytes], bytes}; }
  void add(std::span<const uint8_t> new_centre, uint32_t radius, Label label) {
    centres.insert(centres.end(), new_centre.begin(), new_centre.end());
    radii.push_back(radius);
    labels.push_back(label);
  }
  /// The same kind of network, with no neurons.
  Network emptied() const { return {bytes, metric, margin, all_contend}; }
  radial_rce_network view() const {
    return {uint32_t(size()), uint16_t(bytes), radial_rce_metric(metric),
            margin,           centres.data(),  radii.data(),
            labels.data(),    all_contend};
  }
  bool operator==(const Network&) const = default;
};

/// Where the training rows lay, as clusters of their bytes. Only teaching reads it.
struct Memory {
  std::vector<uint8_t> means;       ///< [clusters][bytes]
  std::vector<uint8_t> deviations;  ///< likewise
  std::vector<uint32_t> counts;     ///< of rows
  uint32_t errors_in_1000 = 0;      ///< in validation

  bool operator==(const Memory&) const = default;
};

struct Model {
  Encoder encoder;
  Network network;
  Memory memory;

  bool operator==(const Model&) const = default;
};

struct Answer {
  uint32_t neuron = 0;
  uint32_t distance = 0;
  Label label = 0;
  Verdict verdict = Verdict::unknown;

  bool operator==(const Answer&) const = default;
};

/// A class's best neuron.
struct Ranked {
  Label label = 0;
  uint32_t distance = 0;

  bool operator==(const Ranked&) const = default;
};

/// A distance in the unit of radii.
inline double length(Metric metric, double distance) {
  return metric == Metric::l2 ? std::sqrt(distance) : distance;
}

/// How far the row lies from its winner, in that neuron's radii: above 1 exactly if it is unknown.
inline double novelty(const Network& network, const Answer& answer) {
  const uint32_t radius = network.radii[answer.neuron];
  return length(network.metric, answer.distance) / (radius == 0 ? 0.5 : radius);
}

}  // namespace radial::rce
