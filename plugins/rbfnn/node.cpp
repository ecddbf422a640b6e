#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <radial/plugin.hpp>

#include "embedded/kShippedModel.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/common/hardware_clock.hpp"
#include "plugins/rbfnn/detect/detector.hpp"
#include "plugins/rbfnn/export_c.hpp"
#include "plugins/rbfnn/export_rtl.hpp"
#include "plugins/rbfnn/hardware/chip_config.hpp"
#include "plugins/rbfnn/image_view.hpp"
#include "plugins/rbfnn/model_record.hpp"
#include "plugins/rbfnn/reporting.hpp"
#include "plugins/rbfnn/training.hpp"

namespace radial::rbfnn {

namespace {

enum class OutputKind : uint8_t { automatic, binary, strength };

constexpr double kPaperMegahertz = 51.835;
constexpr double kPoorCopy = 0.8;  // F1

uint16_t scaled(uint16_t value, double factor, long most) {
  return uint16_t(std::clamp(std::lround(value * factor), 1L, most));
}

class Rbfnn final : public Learner, public ExportsC, public ExportsRtl {
  Input<Image> in_{this, "in", "Pictures; colour is turned to grey"};
  Input<Image> target_{this, "target", "For training: the edges wanted, from canny or mask files",
                       Need::teacher};
  Output<Image> out_{this, "out", "The edges, 255 on 0"};

  Choice<rbfnn_stage_id> stage_{
      this,
      "inputs",
      {{"gradient", RBFNN_GRADIENT}, {"pixels", RBFNN_PIXELS}, {"context", RBFNN_CONTEXT}},
      "What the network sees: Canny's gradient, the paper's 3x3 window, or gradients and texture "
      "at several scales"};
  Param<int> units_{this,
                    "units",
                    std::nullopt,
                    "Hidden units: 4 by default, 8 for context",
                    {.min = 2, .max = double{RBFNN_MAX_UNITS}}};
  Param<int> tf_{
      this,
      "tf",
      256,
      "The length of a pulse frame, a power of two",
      {.min = 1 << RBFNN_MIN_FRAME_BITS, .max = 1 << RBFNN_MAX_FRAME_BITS, .unit = "clocks"}};

  Choice<OutputKind> output_{
      this,
      "output",
      {{"auto", OutputKind::automatic},
       {"binary", OutputKind::binary},
       {"strength", OutputKind::strength}},
      "Edges after hysteresis, or each pixel's strength; auto is strength for pixels alone",
      {.role = Role::adjustable}};
  Param<bool> invert_{this, "invert", false, "Dark edges on white", {.role = Role::adjustable}};
  Param<double> sensitivity_{this,
                             "sensitivity",
                             1,
                             "Above 1, fainter edges are found too",
                             {.min = 0.05, .max = 8, .role = Role::adjustable}};

  Training training_{this};

  BackendChoice backend_{this};
  Param<int> lanes_{this,
                    "lanes",
                    1,
                    "Windows that the hardware scores at once",
                    {.min = 1, .max = 256, .role = Role::runtime}};
  Param<bool> skip_{this,
                    "skip",
                    false,
                    "The hardware passes over windows that are provably too flat for a binary edge",
                    {.role = Role::runtime}};
  HardwareClock clock_{this, kPaperMegahertz};

  struct Scratch {
    PixelConverter converter;
    Detector::Scratch detector;
  };

  rbfnn_model learned_{};
  std::optional<Detector> detector_;
  std::optional<ChipDetector> chip_;
  ChipUsage usage_;

  std::string_view shipped_model() const override { return embedded::kShippedModel[0].text; }
  void save(Record& record) const override { write_record(learned_, record); }
  void load(const Record& record) override {
    learned_ = read_record(record, *stage_, frame_bits());
  }

  int frame_bits() const { return std::countr_zero(unsigned(*tf_)); }

  void prepare() override {
    require_fitted();
    in_.wish_for({.grey = true});
    if (!std::has_single_bit(unsigned(*tf_))) {
      throw UsageError(fmt::format("tf: expected 16, 32, 64, 128 or 256, found {}", *tf_));
    }
    if (fitting() && !target_.linked()) {
      throw UsageError(fmt::format(
          "training needs a teacher: link canny, or an imagesrc of masks, to {}.target", name()));
    }
    if (fitting()) return;
    chip_.reset();
    detector_.emplace(adjusted_model());
  }

  /// The model as the adjustable parameters make it.
  rbfnn_model adjusted_model() const {
    rbfnn_model model = learned_;
    model.invert = *invert_;
    model.binary = *output_ == OutputKind::automatic ? *stage_ != RBFNN_PIXELS
                                                     : *output_ == OutputKind::binary;
    // The output of a `gradient` network levels off above the high threshold, so its input is
    // scaled: that is the same as dividing both of Canny's thresholds.
    if (*stage_ == RBFNN_GRADIENT) {
      model.front.contrast = scaled(model.front.contrast, *sensitivity_, RBFNN_MAX_CONTRAST);
    } else {
      model.gain = scaled(model.gain, *sensitivity_, INT16_MAX);
    }
    return model;
  }

  Ordering ordering() const override {
    return fitting() || backend_.hardware() ? Ordering::in_sequence : Ordering::any;
  }

  void process(Step& step) override {
    auto& scratch = step.scratch<Scratch>(*this);
    const Image grey = scratch.converter.grey(step.read(in_));
    Image& out = step.write_image(out_, grey.width, grey.height);
    out.field = grey.field;
    if (backend_.hardware()) {
      if (!chip_) chip_.emplace(adjusted_model(), *lanes_, *skip_, usage_, clock_.start_trace());
      chip_->detect(view_of(grey), {out.pixels, out.stride});
    } else {
      detector_->detect(view_of(grey), {out.pixels, out.stride}, scratch.detector);
    }
  }

  void observe(Step& step) override {
    const Image& picture = step.read(in_);
    const Image* mask = step.find(target_);
    if (mask == nullptr) throw InputError("no mask reached the target port for this picture");
    training_.add(picture, *mask);
  }

  void fit(const Progress& progress) override {
    TrainingOptions options = default_options(*stage_);
    options.units = units_.optional().value_or(options.units);
    options.frame_bits = frame_bits();
    if (backend_.hardware()) training_.use_hardware(options, clock_.start_trace());
    const Trained& trained = training_.run(options, progress);
    if (*stage_ == RBFNN_PIXELS && trained.f1 == 0) {
      warn("no window stands out from flat ones, so output=binary will be blank");
    } else if (*stage_ == RBFNN_GRADIENT && trained.f1 < kPoorCopy) {
      note(
          "the targets are not what a threshold on the gradient finds; inputs=context may do "
          "better");
    }
    learned_ = trained.model;
    units_.set(options.units);
    if (backend_.hardware()) clock_.finish();
  }

  void finish() override {
    if (usage_.frames > 0) clock_.finish();
  }

  void export_c(CStage& stage) const override { detector_c(adjusted_model(), stage); }

  RtlPart export_rtl(const Golden& golden) const override {
    return detector_rtl(adjusted_model(), *lanes_, golden);
  }

  void report(Report& report) const override {
    if (fitted()) report_model(learned_, report);
    if (training_.done()) {
      training_.report(clock_.hertz(), report);
    } else if (backend_.hardware()) {
      report.add("lanes", *lanes_);
      report_chip(usage_, clock_.hertz(), report);
    }
  }
};

}  // namespace

RADIAL_NODE(Rbfnn, "rbfnn", "Finds edges with a pulse-mode radial-basis network");

}  // namespace radial::rbfnn
