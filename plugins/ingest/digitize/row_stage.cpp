#include "plugins/ingest/digitize/row_stage.hpp"

#include <fmt/core.h>

#include "plugins/ingest/digitize/export_c.hpp"

namespace radial::ingest {
namespace {

RangePolicy policy_for(RowUse use) {
  if (use == RowUse::vectors) return RangePolicy::vectors;
  return use == RowUse::signal ? RangePolicy::signal : RangePolicy::coordinates;
}

}  // namespace

void RowStage::prepare() {
  if (converter_) converter_->set_fifo_depth(*fifo_);
  if (range_.given() && (range_->size() != 2 || !(range_->front() < range_->back()))) {
    throw UsageError("range: expected LOW,HIGH with LOW below HIGH");
  }
}

void RowStage::negotiate(bool fitted) {
  const Format& given = host_.in.format();
  if (fitted && channels_ == 0) throw UsageError("the model has no ranges, and is given rows");
  if (channels_ == 0) adopt(given.channels.size());
  if (given.channels.size() != channels_) {
    throw InputError(
        fmt::format("expected {} channels, found {}", channels_, given.channels.size()));
  }
  if (!fitted && model_.rate == 0 && use() == RowUse::signal) model_.rate = given.rate;
  adapt_rate(given.rate);
  host_.out.set_format(model_.output(given));
}

// The first input that an unfitted node sees decides its channels.
void RowStage::adopt(size_t channels) {
  if (channels == 0) throw InputError("expected at least one channel, found none");
  model_ = {.rate = rate_.optional().value_or(0), .calibration = {.bits = bits()}};
  if (range_.given())
    adopt_calibration(given_range(channels, range_->front(), range_->back(), bits()));
  channels_ = channels;
}

void RowStage::adopt_calibration(Calibration calibration) {
  if (const auto channel = calibration.beyond_gain()) {
    const Extent& extent = calibration.trained[*channel];
    throw Error(fmt::format(
        "'{}' runs from {:.7g} to {:.7g}, but expected a spread of about 1e-34 to 1e38; give the "
        "source scale=, or missing= for a stray value",
        host_.in.format().channels[*channel].name, extent.low, extent.high));
  }
  model_.calibration = std::move(calibration);
}

void RowStage::adapt_rate(double given) {
  if (!RateAdapter::needed(given, model_.rate)) {
    adapter_.reset();
  } else if (!adapter_ || adapter_->given_rate() != given) {  // or it would lose its rows
    adapter_.emplace(channels_, given, model_.rate);
  }
  const bool assumed = given == 0 && model_.rate > 0;
  if (!(adapter_ || assumed) || std::exchange(told_of_rate_, true)) return;
  if (adapter_)
    return host_.note(fmt::format("resampling from {:g} Hz to {:g} Hz", given, model_.rate));
  host_.warn(fmt::format(
      "the input's sample rate is unknown and taken to be {:g} Hz; give the source rate= or time=",
      model_.rate));
}

void RowStage::process(Step& step) {
  const Reals& rows = step.read<Reals>(host_.in);
  convert(adapter_ ? adapter_->take(rows) : rows, step);
}

void RowStage::flush(Step& step, bool fitting) {
  if (!adapter_) return;
  const Reals& rest = adapter_->finish();
  if (!fitting && !step.failed()) convert(rest, step);
}

void RowStage::convert(const Reals& rows, Step& step) {
  if (rows.rows() == 0) return;
  if (!converter_ || converter_->on_hardware() != host_.backend.hardware()) {
    converter_.emplace(model_.calibration, host_.in.format());
    if (host_.backend.hardware()) converter_->use_hardware(*fifo_, host_.clock.start_trace());
  }
  const double rate = host_.out.format().rate;
  converter_->convert(rows, rate > 0 ? host_.clock.hertz() / rate : 0,
                      step.write<Codes>(host_.out));
  if (warned_of_range_) return;
  if (const auto warning = converter_->watch().far_outside()) {
    host_.warn(*warning);
    warned_of_range_ = true;
  }
}

void RowStage::finish() {
  if (!converter_) return;
  const RangeWatch& watch = converter_->watch();
  // A set of points seldom fills its last columns.
  if (const auto text = watch.silent(); text && use() != RowUse::coordinates) host_.warn(*text);
  if (const auto text = watch.glitches(); text && !warned_of_range_) host_.note(*text);
  if (const auto text = watch.far_inside(); text && (use() == RowUse::vectors || !watch.at_rest()))
    host_.warn(*text);
  if (converter_->overruns() > 0) {
    host_.warn(fmt::format("{} rows overran: a clock of {:g} MHz cannot keep up with {:g} Hz",
                           converter_->overruns(), host_.clock.hertz() / 1e6,
                           host_.out.format().rate));
  }
}

void RowStage::observe(Step& step) {
  if (!calibrator_) {
    calibrator_.emplace(channels_);
    // A table source names the channels of a column of categories "colour=red".
    for (size_t channel = 0; channel < channels_; ++channel) {
      const std::string& name = host_.in.format().channels[channel].name;
      if (name.find('=') != name.npos) calibrator_->expect_indicator(channel);
    }
  }
  calibrator_->observe(step.read<Reals>(host_.in).values);
}

void RowStage::fit() {
  if (!calibrator_ || calibrator_->empty()) throw Error("there are no rows to learn from");
  if (needs_fitting()) adopt_calibration(calibrator_->fit(policy_for(use()), bits()));
  calibrator_.reset();
  converter_.reset();
}

void RowStage::load(const Record& record) {
  model_ = SampleModel::load(record);
  channels_ = model_.calibration.channels();
  if (channels_ == 0) throw Error("the model's 'offset' is empty");
}

void RowStage::export_c(CStage& stage) const { converter_c(model_.calibration, stage); }

void RowStage::report(Report& report) const {
  report.add("channels", channels_);
  report.add("bits", model_.calibration.bits);
  if (model_.rate > 0) report.add("rate", model_.rate, "Hz");
  if (converter_) converter_->report(report, host_.clock.hertz());
}

}  // namespace radial::ingest
