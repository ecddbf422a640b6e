// The digitize node's stage for pictures: crop, bin and grey.
#pragma once

#include <radial/step.hpp>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/pixel_interface.hpp"
#include "plugins/common/grey.hpp"

namespace radial::ingest {

class PictureStage {
 public:
  /// Declares its parameters on `node`.
  explicit PictureStage(Node* node) : node_(node) {}

  bool configured() const { return crop_.given() || bin_.given(); }
  /// Throws UsageError for a malformed crop.
  void check() const;

  void trace_to(hw::Vcd* trace);

  /// The part of `image` that whole bins cover. Throws InputError if the crop is outside it.
  Rect used_part(const Image& image) const;
  int bin() const { return bin_.optional().value_or(1); }

  /// `out` has the used part's size over the bin.
  void convert(const Image& image, bool hardware, Image& out);

  void report(Report& report, double clock_hz) const;

 private:
  void sum_blocks(const Image& grey, Image& out);
  void clock_frame(const Image& image, const Rect& used, Image& out);

  Node* node_;
  Param<Numbers> crop_{node_,
                       "crop",
                       std::nullopt,
                       "X,Y,WIDTH,HEIGHT: the part of a picture to keep",
                       {.min = 0, .max = Image::kMaxSide, .unit = "pixels"}};
  Param<int> bin_{node_,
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
