#pragma once

#include <span>

#include "plugins/rbfnn/train/learning_rules.hpp"

namespace radial::rbfnn {

struct NetworkPlan {
  rbfnn_stage_id stage;
  int units;
  int frame_bits;
  int width;  ///< Of every unit, before any refining.
  bool refine;
};

/// The paper's hybrid learning: K-means places the centres, then equation 4 finds the weights.
///
/// `pixels` clusters single grey values, as the paper does. The other stages give half of the units
/// to the edges and half to the rest.
rbfnn_network learn_network(const NetworkPlan& plan, std::span<const Lesson> lessons,
                            LearningRules& rules);

/// The sum of the squared errors, in counts.
int64_t squared_error(const rbfnn_network& network, std::span<const Lesson> lessons);

}  // namespace radial::rbfnn
