#include <fmt/core.h>

#include <radial/plugin.hpp>

#include "plugins/common/areas.hpp"
#include "plugins/common/hardware_clock.hpp"
#include "plugins/ingest/digitize/export_c.hpp"
#include "plugins/ingest/digitize/picture_stage.hpp"
#include "plugins/ingest/digitize/rate_adapter.hpp"
#include "plugins/ingest/digitize/sample_model.hpp"
#include "plugins/ingest/digitize/sample_stage.hpp"

namespace radial::ingest {

class Digitize final : public Learner, public ExportsC, public KnowsInputRange {
  Input<Reals, Image> in_{this, "in", "Samples, feature vectors or pictures"};
  Output<Codes, Image> out_{this, "out", "Their codes, or 8-bit grey pictures"};
  Param<int> bits_{this,
                   "bits",
                   std::nullopt,
                   "Bits a code; by default 12 for feature vectors and 16 for signals",
                   {.min = 2, .max = 16}};
  Param<Numbers> range_{this, "range", std::nullopt,
                        "LOW,HIGH for all channels, in place of learning a range for each"};
  Param<double> rate_{this,
                      "rate",
                      std::nullopt,
                      "Resample to this rate; by default a signal keeps its first recording's",
                      {.min = 1e-9, .max = 1e9, .unit = "Hz"}};
  PictureStage pictures_{this};
  BackendChoice backend_{this};
  HardwareClock clock_{this};
  Param<int> fifo_{this,
                   "fifo",
                   16,
                   "Depth of the hardware's FIFO",
                   {.min = 1, .max = 65536, .unit = "samples", .role = Role::runtime}};

  size_t channels_ = 0;
  SampleModel model_;
  std::optional<Calibrator> calibrator_;
  std::optional<RateAdapter> adapter_;
  std::optional<SampleStage> stage_;
  bool told_of_rate_ = false;
  bool warned_of_range_ = false;

  bool for_vectors() const { return out_.wish().use == RowUse::vectors; }
  int bits() const { return bits_.optional().value_or(for_vectors() ? 12 : 16); }

  bool on_pictures() const { return in_.format().kind == Kind::image && channels_ == 0; }

  void prepare() override {
    pictures_.check();
    if (stage_) stage_->set_fifo_depth(*fifo_);
    if (range_.given() && (range_->size() != 2 || !(range_->front() < range_->back()))) {
      throw UsageError("range: expected LOW,HIGH with LOW below HIGH");
    }
  }

  void negotiate() override {
    const Format& given = in_.format();
    if (given.kind == Kind::image) return negotiate_pictures();
    if (pictures_.configured()) throw UsageError("crop= and bin= are for pictures");
    if (!range_.given()) require_fitted();
    if (fitted() && channels_ == 0) throw UsageError("the model has no ranges, and is given rows");
    if (channels_ == 0) adopt(given.channels.size());
    if (given.channels.size() != channels_) {
      throw InputError(
          fmt::format("expected {} channels, found {}", channels_, given.channels.size()));
    }
    if (!fitted() && model_.rate == 0 && out_.wish().use == RowUse::signal)
      model_.rate = given.rate;
    if (!RateAdapter::needed(given.rate, model_.rate)) {
      adapter_.reset();
    } else if (!adapter_ || adapter_->given_rate() != given.rate) {  // or it would lose its rows
      adapter_.emplace(channels_, given.rate, model_.rate);
    }
    tell_of_rate(given.rate);
    out_.set_format(model_.output(given));
  }

  void negotiate_pictures() {
    if (bits_.given() || range_.given() || rate_.given())
      throw UsageError("bits=, range= and rate= are for rows; pictures take crop= and bin=");
    if (backend_.hardware()) pictures_.trace_to(clock_.start_trace());
    out_.set_format(in_.format());
  }

  /// The first input that an unfitted node sees decides its channels.
  void adopt(size_t channels) {
    if (channels == 0) throw InputError("expected at least one channel, found none");
    channels_ = channels;
    model_ = {.rate = rate_.optional().value_or(0), .calibration = {.bits = bits()}};
    if (range_.optional())
      model_.calibration = given_range(channels, range_->front(), range_->back(), bits());
  }

  void tell_of_rate(double given) {
    if (told_of_rate_) return;
    if (adapter_) {
      note(fmt::format("resampling from {:g} Hz to {:g} Hz", given, model_.rate));
      told_of_rate_ = true;
    } else if (given == 0 && model_.rate > 0) {
      warn(
          fmt::format("the input's sample rate is unknown and taken to be {:g} Hz; give the "
                      "source rate= or time=",
                      model_.rate));
      told_of_rate_ = true;
    }
  }

  void process(Step& step) override {
    if (const Image* image = step.find<Image>(in_)) {
      const Rect used = pictures_.used_part(*image);
      Image& grey =
          step.write_image(out_, used.width / pictures_.bin(), used.height / pictures_.bin());
      grey.field = area_in_frame(step, *image, used);
      return pictures_.convert(*image, backend_.hardware(), grey);
    }
    convert(adapter_ ? adapter_->take(step.read(in_)) : step.read(in_), step);
  }

  void flush(Step& step) override {
    if (!adapter_) return;
    const Reals& rest = adapter_->finish();
    if (!fitting() && !step.failed()) convert(rest, step);
  }

  void convert(const Reals& rows, Step& step) {
    if (rows.rows() == 0) return;
    if (!stage_ || stage_->on_hardware() != backend_.hardware()) {
      stage_.emplace(model_.calibration, in_.format());
      if (backend_.hardware()) stage_->use_hardware(*fifo_, clock_.start_trace());
    }
    const double rate = out_.format().rate;
    stage_->convert(rows, rate > 0 ? clock_.hertz() / rate : 0, step.write(out_));
    if (warned_of_range_) return;
    if (const auto warning = stage_->watch().far_outside()) {
      warn(*warning);
      warned_of_range_ = true;
    }
  }

  void finish() override {
    clock_.finish();
    if (!stage_) return;
    const RangeWatch& watch = stage_->watch();
    // A set of points seldom fills its last columns.
    if (const auto text = watch.silent(); text && out_.wish().use != RowUse::coordinates)
      warn(*text);
    if (const auto text = watch.glitches(); text && !warned_of_range_) note(*text);
    if (const auto text = watch.far_inside(); text && (for_vectors() || !watch.at_rest()))
      warn(*text);
    if (stage_->overruns() > 0) {
      warn(fmt::format("{} rows overran: a clock of {:g} MHz cannot keep up with {:g} Hz",
                       stage_->overruns(), clock_.hertz() / 1e6, out_.format().rate));
    }
  }

  void observe(Step& step) override {
    if (on_pictures()) return;
    if (!calibrator_) calibrator_.emplace(channels_);
    calibrator_->observe(step.read(in_).values);
  }

  void fit(const Progress& /*progress*/) override {
    if (on_pictures()) return;
    if (!calibrator_ || calibrator_->empty()) throw Error("there are no rows to learn from");
    const RangePolicy for_arithmetic =
        out_.wish().use == RowUse::signal ? RangePolicy::signal : RangePolicy::coordinates;
    if (!range_.optional()) {
      model_.calibration =
          calibrator_->fit(for_vectors() ? RangePolicy::vectors : for_arithmetic, bits());
    }
    calibrator_.reset();
    stage_.reset();
  }

  void save(Record& record) const override {
    if (!on_pictures()) model_.save(record);
  }

  void load(const Record& record) override {
    if (record.entries().empty()) return;  // of pictures there is nothing to learn
    model_ = SampleModel::load(record);
    channels_ = model_.calibration.channels();
    if (channels_ == 0) throw Error("the model's 'offset' is empty");
  }

  void export_c(CStage& stage) const override {
    if (on_pictures()) throw Error("cropping and binning have no portable C");
    converter_c(model_.calibration, stage);
  }
  std::vector<Range> input_ranges() const override { return trained_ranges(model_.calibration); }

  void report(Report& report) const override {
    if (on_pictures()) return pictures_.report(report, clock_.hertz());
    report.add("channels", channels_);
    report.add("bits", model_.calibration.bits);
    if (model_.rate > 0) report.add("rate", model_.rate, "Hz");
    if (stage_) stage_->report(report, clock_.hertz());
  }
};

RADIAL_NODE(
    Digitize, "digitize",
    "The sensor interface: scales real values to integer codes; crops, bins and greys pictures");

}  // namespace radial::ingest
