#include "plugins/rbfnn/train/trainer.hpp"

#include <algorithm>

#include "plugins/rbfnn/train/front_search.hpp"
#include "plugins/rbfnn/train/hybrid.hpp"
#include "plugins/rbfnn/train/thresholds.hpp"

namespace radial::rbfnn {
namespace {

constexpr size_t kTrialPixels = 1'500'000;
constexpr double kTrialsShareOfWork = 0.7;

/// A model, with what it takes to learn its network again.
struct Trial {
  rbfnn_model model{};
  NetworkPlan plan{};
  std::vector<Lesson> lessons;
  double merit = -1e300;
};

class Trainer {
 public:
  Trainer(ExampleView examples, const TrainingOptions& options,
          const std::function<void(double)>& progress)
      : examples_(examples),
        few_(first_pixels(examples, kTrialPixels)),
        options_(options),
        progress_(progress) {}

  Trained run(LearningRules& rules) {
    if (options_.stage == RBFNN_GRADIENT) {
      try_gradient();
    } else if (options_.stage == RBFNN_PIXELS) {
      tolerance_ = options_.tolerance.value_or(0);
      try_widths({RBFNN_PIXELS}, {3, 4, 5, 6, 7, 8});
    } else {
      tolerance_ = options_.tolerance.value_or(kDrawnTolerance);
      constexpr rbfnn_front kBinomial{RBFNN_CONTEXT, 0, 64};
      try_widths(kBinomial, {3, 4, 5});
    }
    progress_(kTrialsShareOfWork);
    rbfnn_model& model = best_.model;
    best_.plan.refine = options_.refine;
    model.network = learn_network(best_.plan, best_.lessons, rules);
    progress_(0.85);
    tune_thresholds(few_, tolerance_, 32, model);
    progress_(0.9);
    const double f1 = tune_thresholds(examples_, tolerance_, 4, model);
    return {model, tolerance_, f1};
  }

 private:
  rbfnn_model untrained(const rbfnn_front& front) const {
    // A full edge gives 255, but 192 for `gradient`, whose high threshold needs room above it.
    const int gain = front.stage == RBFNN_GRADIENT ? 24 : 32;
    return {.front = front,
            .gain = uint16_t(gain << (RBFNN_MAX_FRAME_BITS - options_.frame_bits)),
            .low = 64,
            .high = 128,
            .binary = 1};
  }

  rbfnn_network learn_in_trial(const NetworkPlan& plan, std::span<const Lesson> lessons) {
    // The number of trials is not known beforehand.
    progress_(kTrialsShareOfWork * trials_ / (trials_ + 6));
    ++trials_;
    return learn_network(plan, lessons, software_);
  }

  /// Keeps the width with the least error before any refining.
  void try_widths(const rbfnn_front& front, std::initializer_list<int> widths) {
    best_.model = untrained(front);
    best_.lessons = draw_lessons(front, examples_, tolerance_, options_.seed);
    for (const int width : widths) {
      const NetworkPlan plan{options_.stage, options_.units, options_.frame_bits, width, false};
      const double merit =
          -double(squared_error(learn_in_trial(plan, best_.lessons), best_.lessons));
      if (merit <= best_.merit) continue;
      best_.plan = plan;
      best_.merit = merit;
    }
  }

  void try_gradient() {
    const BlurMatch match = match_blur(few_);
    tolerance_ = options_.tolerance.value_or(match.on_ridges() ? 0 : kDrawnTolerance);
    if (match.on_ridges()) {
      try_contrasts(match.front, likely_contrasts(match.front, few_));
      return;
    }
    for (const double sigma : {0.0, 1.0, 3.0}) {
      const rbfnn_front front = gradient_front(sigma);
      try_contrasts(front, {likely_contrasts(front, few_).front()});
    }
  }

  /// Keeps the best F1. To copy a threshold exactly, the network's output must change just there,
  /// which its error does not show.
  void try_contrasts(rbfnn_front front, const std::vector<uint16_t>& contrasts) {
    constexpr double kGoodEnough = 0.999;
    for (const uint16_t contrast : contrasts) {
      front.contrast = contrast;
      const std::vector<Lesson> lessons = draw_lessons(front, few_, tolerance_, options_.seed);
      for (const int width : {4, 5, 3}) {
        const NetworkPlan plan{RBFNN_GRADIENT, options_.units, options_.frame_bits, width,
                               options_.refine};
        rbfnn_model model = untrained(front);
        model.network = learn_in_trial(plan, lessons);
        const double f1 = tune_thresholds(few_, tolerance_, 32, model);
        if (f1 > best_.merit) best_ = {model, plan, lessons, f1};
        if (f1 >= kGoodEnough) return;
      }
    }
  }

  ExampleView examples_;
  ExampleView few_;
  const TrainingOptions& options_;
  const std::function<void(double)>& progress_;
  SoftwareRules software_;
  int tolerance_ = 0;
  int trials_ = 0;
  Trial best_;
};

}  // namespace

Trained train(ExampleView examples, const TrainingOptions& options, LearningRules& rules,
              const std::function<void(double)>& progress) {
  return Trainer(examples, options, progress).run(rules);
}

}  // namespace radial::rbfnn
