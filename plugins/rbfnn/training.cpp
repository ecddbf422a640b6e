#include "plugins/rbfnn/training.hpp"

#include <fmt/core.h>

#include "plugins/rbfnn/image_view.hpp"
#include "plugins/rbfnn/reporting.hpp"
#include "plugins/rbfnn/train/marks.hpp"

namespace radial::rbfnn {

void Training::add(const Image& picture, const Image& mask) {
  if (mask.width != picture.width || mask.height != picture.height) {
    throw InputError(fmt::format("expected a mask of {}x{}, like the picture; found {}x{}",
                                 picture.width, picture.height, mask.width, mask.height));
  }
  const Raster marks = read_marks(converter_.grey(mask));
  if (marks_are_filled(marks)) {
    throw InputError("expected a mask of lines, found filled regions: give their outlines");
  }
  if (!examples_) examples_.emplace(*seed_);
  examples_->add(view_of(converter_.grey(picture)), marks);
}

void Training::use_hardware(const TrainingOptions& options, hw::Vcd* trace) {
  const int inputs = rbfnn_stages[options.stage].input_count;
  chip_rules_.emplace(hw::rbfnn::Shape{inputs, options.units, options.frame_bits}, trace);
}

const Trained& Training::run(TrainingOptions options, const Progress& progress) {
  if (!examples_) throw Error("there is no picture with a mask to learn from");
  if (!examples_->has_marks()) {
    throw Error(
        "the targets have no edges: each is one flat colour. Check the masks, or lower canny's "
        "thresholds");
  }
  options.refine = refine_.optional().value_or(options.refine);
  options.tolerance = tolerance_.optional();
  options.seed = uint64_t(*seed_);
  SoftwareRules software;
  LearningRules& rules = chip_rules_ ? static_cast<LearningRules&>(*chip_rules_) : software;
  const Trained trained = train(examples_->all(), options, rules, progress);
  if (options.stage != RBFNN_PIXELS && trained.f1 == 0) {
    throw Error("the network found none of the targets' edges in the pictures");
  }
  examples_.reset();
  return trained_.emplace(trained);
}

void Training::report(double clock_hz, Report& report) const {
  report_training(*trained_, report);
  if (chip_rules_) {
    report_chip_learning(chip_rules_->cycles(), trained_->model.network, clock_hz, report);
  }
}

}  // namespace radial::rbfnn
