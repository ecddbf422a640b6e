#include "plugins/rbfnn/detect/bounds.hpp"

#include <algorithm>

namespace radial::rbfnn {
namespace {

uint8_t gradient_strength(const rbfnn_model& model, int level, int flags) {
  uint8_t inputs[3];
  rbfnn_gradient_inputs(flags, 0, inputs);
  inputs[0] = uint8_t(level);
  return rbfnn_strength(&model, inputs);
}

}  // namespace

std::array<int, 5> blur_taps(const rbfnn_front& front) {
  const int outer = front.outer_tap;
  const int inner = front.inner_tap;
  return {outer, inner, 256 - 2 * (outer + inner), inner, outer};
}

int flat_strength(const rbfnn_model& model) {
  if (model.front.stage == RBFNN_CONTEXT) return 0;  // it has no ridge
  if (model.front.stage == RBFNN_GRADIENT) return gradient_strength(model, 0, RBFNN_ABOVE_LATER);
  uint8_t most = 0;
  for (int grey = 0; grey < 256; ++grey) {
    std::array<uint8_t, RBFNN_MAX_INPUTS> window;
    window.fill(uint8_t(grey));
    most = std::max(most, rbfnn_strength(&model, window.data()));
  }
  return most;
}

int least_weak_level(const rbfnn_model& model) {
  for (int level = 0; level <= RBFNN_MAX_LEVEL; ++level) {
    for (int flags = 0; flags <= RBFNN_ON_RIDGE; ++flags) {
      if (gradient_strength(model, level, flags) >= model.low) return level;
    }
  }
  return RBFNN_MAX_LEVEL + 1;
}

GradientTable tabulate(const rbfnn_model& model) {
  GradientTable table{.contrast = model.front.contrast};
  for (int flags = 0; flags <= RBFNN_ON_RIDGE; ++flags) {
    GradientTable::Case one{.flags = uint8_t(flags)};
    for (int level = 0; level <= RBFNN_MAX_LEVEL; ++level) {
      const uint8_t strength = gradient_strength(model, level, flags);
      one.weak[level / 8] |= int{strength >= model.low} << (level % 8);
      one.strong[level / 8] |= int{strength >= model.high} << (level % 8);
    }
    if (one.weak != GradientTable::Levels{}) table.cases[table.case_count++] = one;
  }
  return table;
}

}  // namespace radial::rbfnn
