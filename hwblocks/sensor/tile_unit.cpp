#include "hwblocks/sensor/tile_unit.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace radial::hw::sensor {

TileUnit::TileUnit(const TileDesign& design)
    : design_(design), mean_counts_(size_t{design.grid} * design.grid) {
  banks_[kMeans].resize(mean_counts_.size());
  banks_[kGreys].resize(design.histograms ? kGreyBins : 0);
  banks_[kSlopes].resize(design.histograms ? kSlopeBins : 0);
  banks_[kColours].resize(design.colours ? kColourBins : 0);
  banks_[kCells].resize(size_t{design.cells} * design.cells * kDirections);
  banks_[kLevel].resize(design.cells > 0 ? 1 : 0);
}

void TileUnit::start(uint32_t width, uint32_t height) {
  width_ = width;
  height_ = height;
  above_.resize(std::max<size_t>(above_.size(), width));
  two_above_.resize(above_.size());
  x_ = y_ = address_ = 0;
  pixels_ = inner_pixels_ = slope_sum_ = 0;
  bank_ = kMeans;
  skip_empty_banks();
}

void TileUnit::skip_empty_banks() {
  while (bank_ != kBanks && banks_[bank_].empty()) ++bank_;
}

void TileUnit::tick(const Stream<Rgb>& pixel) {
  out_.valid = false;
  if (ready()) {
    if (pixel.valid) take(pixel.data);
  } else if (busy()) {
    out_ = {true, read_word()};
    if (++address_ < banks_[bank_].size()) return;
    address_ = 0;
    ++bank_;
    skip_empty_banks();
  }
}

void TileUnit::take(Rgb pixel) {
  const uint8_t grey = luma(pixel);
  ++pixels_;
  if (design_.grid > 0) {
    const uint32_t cell = y_ * design_.grid / height_ * design_.grid + x_ * design_.grid / width_;
    banks_[kMeans][cell] += grey;
    ++mean_counts_[cell];
  }
  if (design_.histograms) ++banks_[kGreys][grey >> 4];
  if (design_.colours) ++banks_[kColours][colour_bin(pixel)];

  const std::array<uint8_t, 3> column{two_above_[x_], above_[x_], grey};
  if (x_ >= 2 && y_ >= 2)
    take_gradient(column[1] - columns_[0][1], columns_[1][2] - columns_[1][0]);
  columns_ = {columns_[1], column};
  two_above_[x_] = column[1];
  above_[x_] = grey;

  const bool ends_row = x_ + 1 == width_;
  x_ = ends_row ? 0 : x_ + 1;
  y_ += uint32_t{ends_row};
}

void TileUnit::take_gradient(int gx, int gy) {
  const auto slope = uint32_t(std::abs(gx) + std::abs(gy));
  ++inner_pixels_;
  slope_sum_ += slope;
  if (design_.histograms) ++banks_[kSlopes][std::bit_width(slope >> 2)];
  if (design_.cells == 0) return;

  uint32_t steepness = 0;
  for (const auto [rise, run] : kDirectionBorders)
    steepness += uint32_t{std::abs(gy) * run > std::abs(gx) * rise};
  const uint32_t direction =
      (gx < 0) != (gy < 0) ? (kDirections - steepness) % kDirections : steepness;
  const uint32_t cell =
      (y_ - 1) * design_.cells / height_ * design_.cells + (x_ - 1) * design_.cells / width_;
  banks_[kCells][cell * kDirections + direction] += slope;
}

int32_t TileUnit::read_word() {
  const uint64_t word = std::exchange(banks_[bank_][address_], 0);
  const uint64_t damped_slopes =
      slope_sum_ + pixels_;  // so that a flat tile's noise has no direction
  switch (bank_) {
    case kMeans:
      return mean_feature(word, std::exchange(mean_counts_[address_], 0));
    case kSlopes:
      return share_feature(word, inner_pixels_);
    case kCells:
      return share_feature(word, damped_slopes);
    case kLevel:
      return level_feature(damped_slopes, pixels_);
    default:
      return share_feature(word, pixels_);
  }
}

int64_t TileUnit::gates() const {
  const int64_t banks_in_use =
      std::ranges::count_if(banks_, [](const auto& bank) { return !bank.empty(); });
  const int64_t gradient =
      register_gates(48) + 5 * adder_gates(9) + 2 * std::ssize(kDirectionBorders) * adder_gates(15);
  return 3 * multiplier_gates(8, 15) + gradient + banks_in_use * adder_gates(32) +
         6 * accumulator_gates(16) + 3 * accumulator_gates(32) + 2 * kLog2Gates + kExp2Gates;
}

int64_t TileUnit::memory_bytes() const {
  size_t words = mean_counts_.size();
  for (const auto& bank : banks_) words += bank.size();
  return int64_t(5 * words + 2 * above_.size());  // 37 bits hold the largest frame's sum
}

void TileUnit::probe(Vcd& vcd) const {
  vcd.probe("tile", "x", 16, [this] { return x_; });
  vcd.probe("tile", "y", 16, [this] { return y_; });
  vcd.probe("tile", "slope_sum", 37, [this] { return slope_sum_; });
  vcd.probe("tile", "valid", 1, [this] { return out_.valid; });
  vcd.probe("tile", "feature", 32, [this] { return uint32_t(out_.data); });
}

}  // namespace radial::hw::sensor
