#include <radial/plugin.hpp>

#include "plugins/ingest/digitize/export_c.hpp"
#include "plugins/ingest/digitize/picture_stage.hpp"
#include "plugins/ingest/digitize/row_stage.hpp"

namespace radial::ingest {

class Digitize final : public Learner, public ExportsC, public KnowsInputRange {
  Input<Reals, Image> in_{this, "in", "Samples, feature vectors or pictures"};
  Output<Codes, Image> out_{this, "out", "Their codes, or 8-bit grey pictures"};
  StageHost host_{this,
                  in_,
                  out_,
                  backend_,
                  clock_,
                  [this](std::string_view text) { note(text); },
                  [this](std::string_view text) { warn(text); }};
  RowStage rows_{host_};
  PictureStage pictures_{host_};
  BackendChoice backend_{this};
  HardwareClock clock_{this};

  Stage* stage_ = &pictures_;  // which has nothing to load

  void prepare() override {
    in_.wish_for({.use = out_.wish().use});
    rows_.prepare();
    pictures_.prepare();
  }

  void negotiate() override {
    if (in_.format().kind == Kind::image) {
      if (rows_.configured())
        throw UsageError("bits=, range= and rate= are for rows; pictures take crop= and bin=");
      stage_ = &pictures_;
      pictures_.negotiate();
    } else {
      if (pictures_.configured()) throw UsageError("crop= and bin= are for pictures");
      if (rows_.needs_fitting()) require_fitted();
      stage_ = &rows_;
      rows_.negotiate(fitted());
    }
  }

  void load(const Record& record) override {
    if (record.entries().empty()) return;
    stage_ = &rows_;
    rows_.load(record);
  }

  void finish() override {
    clock_.finish();
    stage_->finish();
  }

  void process(Step& step) override { stage_->process(step); }
  void flush(Step& step) override { stage_->flush(step, fitting()); }
  void observe(Step& step) override { stage_->observe(step); }
  void fit(const Progress& /*progress*/) override { stage_->fit(); }
  void save(Record& record) const override { stage_->save(record); }
  void export_c(CStage& stage) const override { stage_->export_c(stage); }
  void report(Report& report) const override { stage_->report(report); }
  std::vector<Range> input_ranges() const override { return trained_ranges(rows_.calibration()); }
};

RADIAL_NODE(
    Digitize, "digitize",
    "The sensor interface: scales real values to integer codes; crops, bins and greys pictures");

}  // namespace radial::ingest
