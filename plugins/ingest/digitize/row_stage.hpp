// The digitize node's stage for rows: learns their ranges, resamples them and converts them.
#pragma once

#include <optional>

#include "plugins/ingest/digitize/rate_adapter.hpp"
#include "plugins/ingest/digitize/sample_converter.hpp"
#include "plugins/ingest/digitize/sample_model.hpp"
#include "plugins/ingest/digitize/stage.hpp"

namespace radial::ingest {

class RowStage final : public Stage {
 public:
  explicit RowStage(const StageHost& host) : host_(host) {}

  bool configured() const { return bits_.given() || range_.given() || rate_.given(); }
  bool needs_fitting() const { return !range_.given(); }
  const Calibration& calibration() const { return model_.calibration; }

  void prepare();
  void negotiate(bool fitted);
  void process(Step& step) override;
  void flush(Step& step, bool fitting) override;
  void finish() override;

  void observe(Step& step) override;
  void fit() override;
  void save(Record& record) const override { model_.save(record); }
  void load(const Record& record);

  void export_c(CStage& stage) const override;
  void report(Report& report) const override;

 private:
  RowUse use() const { return host_.out.wish().use; }
  int bits() const { return bits_.optional().value_or(use() == RowUse::vectors ? 12 : 16); }

  void adopt(size_t channels);
  void adapt_rate(double given);
  void adopt_calibration(Calibration calibration);
  void convert(const Reals& rows, Step& step);

  const StageHost& host_;
  Param<int> bits_{host_.node,
                   "bits",
                   std::nullopt,
                   "Bits a code; by default 12 for feature vectors and 16 for signals",
                   {.min = 2, .max = 16}};
  Param<Numbers> range_{host_.node, "range", std::nullopt,
                        "LOW,HIGH for all channels, in place of learning a range for each"};
  Param<double> rate_{host_.node,
                      "rate",
                      std::nullopt,
                      "Resample to this rate; by default a signal keeps its first recording's",
                      {.min = 1e-9, .max = 1e9, .unit = "Hz"}};
  Param<int> fifo_{host_.node,
                   "fifo",
                   16,
                   "Depth of the hardware's FIFO",
                   {.min = 1, .max = 65536, .unit = "samples", .role = Role::runtime}};

  size_t channels_ = 0;
  SampleModel model_;
  std::optional<Calibrator> calibrator_;
  std::optional<RateAdapter> adapter_;
  std::optional<SampleConverter> converter_;
  bool told_of_rate_ = false;
  bool warned_of_range_ = false;
};

}  // namespace radial::ingest
