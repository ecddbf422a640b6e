#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "plugins/rbfnn/reference/rbfnn_edges.h"
#include "plugins/rbfnn/train/learning_rules.hpp"

namespace radial::rbfnn {

struct TrainingOptions {
  rbfnn_stage_id stage = RBFNN_GRADIENT;
  int units = 4;
  int frame_bits = RBFNN_MAX_FRAME_BITS;
  bool refine = false;
  /// How far, in pixels, an edge may lie from its mark. By default 0 where the marks follow the
  /// gradient's ridges, as Canny's do, and for `pixels`; otherwise kDrawnTolerance.
  std::optional<int> tolerance;
  uint64_t seed = 0;
};

inline TrainingOptions default_options(rbfnn_stage_id stage) {
  if (stage == RBFNN_CONTEXT) return {.stage = stage, .units = 8, .refine = true};
  return {.stage = stage};
}

inline constexpr int kDrawnTolerance = 3;

struct Trained {
  rbfnn_model model;  ///< With binary output.
  int tolerance;
  double f1;  ///< On the examples.
};

/// The host chooses the input stage's settings and the units' width, by trials in software. `rules`
/// then learn the network from scratch, and the host tunes the thresholds to it.
/// `examples` must have a mark. `progress` is told the share of the work that is done.
Trained train(ExampleView examples, const TrainingOptions& options, LearningRules& rules,
              const std::function<void(double)>& progress);

}  // namespace radial::rbfnn
