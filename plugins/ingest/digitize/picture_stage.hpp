// The digitize node's stage for pictures: crop, bin and grey.
#pragma once

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/pixel_interface.hpp"
#include "plugins/common/grey.hpp"
#include "plugins/ingest/digitize/stage.hpp"

namespace radial::ingest {

class PictureStage final : public Stage {
 public:
  explicit PictureStage(const StageHost& host) : host_(host) {}

  bool configured() const { return crop_.given() || bin_.given(); }

  void prepare() const;
  void negotiate();
  void process(Step& step) override;
  void export_c(CStage& stage) const override;
  void report(Report& report) const override;

 private:
  int bin() const { return bin_.optional().value_or(1); }

  /// The part of `image` that whole bins cover. Throws InputError if the crop is outside it.
  Rect used_part(const Image& image) const;
  void sum_blocks(const Image& grey, Image& out);
  void clock_frame(const Image& image, const Rect& used, Image& out);

  const StageHost& host_;
  Param<Numbers> crop_{host_.node,
                       "crop",
                       std::nullopt,
                       "X,Y,WIDTH,HEIGHT: the part of a picture to keep",
                       {.min = 0, .max = Image::kMaxSide, .unit = "pixels"}};
  Param<int> bin_{host_.node,
                  "bin",
                  std::nullopt,
                  "Average blocks of a picture, this many pixels a side",
                  {.min = 1, .max = 16}};

  PixelConverter converter_;
  std::vector<uint16_t> column_sums_;
  hw::sensor::PixelInterface interface_{{}};
  hw::sensor::Meter meter_;
  int64_t memory_bytes_ = 0;
};

}  // namespace radial::ingest
