#include "plugins/features/picture/picture_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plugins/common/areas.hpp"

namespace radial::features {

Format PictureTiles::negotiate(Format frames, int size, int hop, bool hardware, hw::Vcd* trace) {
  size_ = size;
  hop_ = hop;
  hardware_ = hardware;
  if (trace != nullptr) counter_.probe(*(meter_.vcd = trace));
  frames.kind = Kind::tiles;
  frames.labelled = true;
  frames.timed = frames.rate > 0;
  frames.tile_width = frames.tile_height = size;
  return frames;
}

void PictureTiles::lay_out(const Image& image, std::vector<Rect>& rects) const {
  const int last_x = image.width - size_;
  const int last_y = image.height - size_;
  for (int y = 0; y < last_y + hop_; y += hop_) {
    for (int x = 0; x < last_x + hop_; x += hop_)
      rects.push_back({std::min(x, last_x), std::min(y, last_y), size_, size_});
  }
}

void PictureTiles::clock_out(const Image& image, std::vector<Rect>& rects) {
  counter_ = {uint32_t(image.width), uint32_t(image.height), uint32_t(size_), uint32_t(hop_)};
  for (int64_t pixel = 0; pixel < int64_t{image.width} * image.height; ++pixel) {
    counter_.tick(true);
    meter_.count_tick();
    if (const auto& [valid, corner] = counter_.out(); valid)
      rects.push_back({int(corner.x), int(corner.y), size_, size_});
  }
  memory_bytes_ =
      std::max(memory_bytes_, int64_t{size_} * image.width * channel_count(image.layout));
}

void PictureTiles::cut(const Step& step, const Image& image, const Image* mask, Tiles& tiles) {
  constexpr int64_t kMostTiles = int64_t{1} << 22;
  if (image.width < size_ || image.height < size_) {
    throw InputError(fmt::format("expected a picture of at least one {0}x{0} tile, found {1}x{2}",
                                 size_, image.width, image.height));
  }
  if (int64_t{image.width / hop_} * (image.height / hop_) > kMostTiles) {
    throw InputError(
        fmt::format("more than the limit of {} tiles a frame; raise hop=", kMostTiles));
  }
  tiles.image = image;
  if (hardware_) {
    clock_out(image, tiles.rects);
  } else {
    lay_out(image, tiles.rects);
  }
  tiles.marks.assign(tiles.rects.size(), frame_mark(step));
  for (const Rect& rect : tiles.rects) tiles.areas.push_back(area_in_frame(step, image, rect));
  if (mask != nullptr) label_by_mask(step, mask_converter_.grey(*mask), tiles);
  tiles_ += std::ssize(tiles.rects);
}

void PictureTiles::report(Report& report, double clock_hz) const {
  report.add("tiles", tiles_);
  if (meter_.cycles == 0) return;
  report.hardware = {.cycles = meter_.cycles,
                     .clock_hz = clock_hz,
                     .latency_cycles = 1,
                     .gates = hw::sensor::TileCounter::kGates,
                     .memory_bytes = memory_bytes_};
}

}  // namespace radial::features
