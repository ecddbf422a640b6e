// Reduces a tile to its features.
//
// It takes a pixel a clock in raster order and adds it to one word of each bank of sums. Two line
// buffers give the gradient of the pixel above and to the left of the new one, so the tile's border
// has none. It then reads out a feature a clock, clearing each word as it goes: mean greys, grey
// and slope histograms, colours, directions by cell, and last the gradient's level.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hwblocks/common/gates.hpp"
#include "hwblocks/common/stream.hpp"
#include "hwblocks/common/vcd.hpp"
#include "hwblocks/sensor/pixel_formats.hpp"

namespace radial::hw::sensor {

class TileUnit {
 public:
  explicit TileUnit(const TileDesign& design);

  void start(uint32_t width, uint32_t height);
  void tick(const Stream<Rgb>& pixel);

  bool ready() const { return y_ < height_; }
  bool busy() const { return bank_ != kBanks; }
  const Stream<int32_t>& out() const { return out_; }

  int64_t gates() const;
  int64_t memory_bytes() const;
  void probe(Vcd& vcd) const;

 private:
  enum Bank : uint8_t { kMeans, kGreys, kSlopes, kColours, kCells, kLevel, kBanks };

  void take(Rgb pixel);
  void take_gradient(int gx, int gy);
  int32_t read_word();
  void skip_empty_banks();

  TileDesign design_;
  uint32_t width_ = 0;
  uint32_t height_ = 0;

  uint32_t x_ = 0;
  uint32_t y_ = 0;
  std::vector<uint8_t> above_;  // the line buffers
  std::vector<uint8_t> two_above_;
  std::array<std::array<uint8_t, 3>, 2>
      columns_{};  // the last two columns of the 3x3 window, top first
  std::array<std::vector<uint64_t>, kBanks> banks_;
  std::vector<uint32_t> mean_counts_;
  uint64_t pixels_ = 0;
  uint64_t inner_pixels_ = 0;
  uint64_t slope_sum_ = 0;
  uint8_t bank_ = kBanks;
  uint32_t address_ = 0;
  Stream<int32_t> out_;
};

}  // namespace radial::hw::sensor
