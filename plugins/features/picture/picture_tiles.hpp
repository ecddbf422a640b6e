// The window node's stage for pictures.
#pragma once

#include <radial/report.hpp>
#include <radial/step.hpp>

#include "hwblocks/sensor/meter.hpp"
#include "hwblocks/sensor/tile_counter.hpp"
#include "plugins/common/grey.hpp"

namespace radial::features {

class PictureTiles {
 public:
  static constexpr int kDefaultSize = 32;

  /// Returns the format of the tiles. `trace` may be null.
  Format negotiate(Format frames, int size, int hop, bool hardware, hw::Vcd* trace);

  /// Covers `image` with tiles, in raster order. They take their labels from `mask` if there is
  /// one.
  void cut(const Step& step, const Image& image, const Image* mask, Tiles& tiles);

  void report(Report& report, double clock_hz) const;

 private:
  void lay_out(const Image& image, std::vector<Rect>& rects) const;
  void clock_out(const Image& image, std::vector<Rect>& rects);

  int size_ = kDefaultSize;
  int hop_ = kDefaultSize;
  bool hardware_ = false;
  hw::sensor::TileCounter counter_{0, 0, 0, 0};
  hw::sensor::Meter meter_;
  int64_t memory_bytes_ = 0;
  int64_t tiles_ = 0;
  PixelConverter mask_converter_;
};

}  // namespace radial::features
