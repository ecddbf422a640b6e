#include "plugins/features/picture/tile_features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "plugins/common/grey.hpp"

namespace radial::features {
namespace {

using hw::sensor::kDirections;
using hw::sensor::share_feature;

// The first pixel of part `index`, when `length` pixels are cut into `parts`.
int part_start(uint32_t index, uint32_t parts, int length) {
  return int((index * uint32_t(length) + parts - 1) / parts);
}

Rect cell_of(const Rect& tile, uint32_t cell, uint32_t cells_a_side) {
  const int left = part_start(cell % cells_a_side, cells_a_side, tile.width);
  const int top = part_start(cell / cells_a_side, cells_a_side, tile.height);
  return {tile.x + left, tile.y + top,
          part_start(cell % cells_a_side + 1, cells_a_side, tile.width) - left,
          part_start(cell / cells_a_side + 1, cells_a_side, tile.height) - top};
}

// The part of `cell` that is off the tile's border; it may be empty.
Rect off_border(const Rect& cell, const Rect& tile) {
  const int left = std::max(cell.x, tile.x + 1);
  const int top = std::max(cell.y, tile.y + 1);
  return {left, top, std::min(cell.x + cell.width, tile.x + tile.width - 1) - left,
          std::min(cell.y + cell.height, tile.y + tile.height - 1) - top};
}

int32_t mean_grey(const Image& grey, const Rect& cell) {
  uint64_t sum = 0;
  for (int y = cell.y; y < cell.y + cell.height; ++y)
    sum += std::accumulate(grey.row(y) + cell.x, grey.row(y) + cell.x + cell.width, 0U);
  return hw::sensor::mean_feature(sum, uint64_t(cell.width) * uint64_t(cell.height));
}

// Neighbours mostly fall in one bin, so they count in separate tables and never wait on each other.
auto count_colours(const Image& colour, const Rect& tile) {
  std::array<std::array<uint64_t, hw::sensor::kColourBins>, 4> counts{};
  for (int y = tile.y; y < tile.y + tile.height; ++y) {
    for (int x = tile.x; x < tile.x + tile.width; ++x)
      ++counts[x & 3][colour_bin(rgb_at(colour, x, y))];
  }
  for (size_t bin = 0; bin < counts[0].size(); ++bin)
    counts[0][bin] += counts[1][bin] + counts[2][bin] + counts[3][bin];
  return counts[0];
}

uint64_t total_of(std::span<const uint64_t> sums) {
  return std::accumulate(sums.begin(), sums.end(), uint64_t{0});
}

int32_t* write_shares(std::span<const uint64_t> parts, uint64_t whole, int32_t* raw) {
  for (const uint64_t part : parts) *raw++ = share_feature(part, whole);
  return raw;
}

}  // namespace

std::vector<std::string> tile_feature_names(const TileDesign& design) {
  std::vector<std::string> names;
  for (uint32_t i = 0; i < design.grid * design.grid; ++i)
    names.push_back(fmt::format("mean.y{}x{}", i / design.grid, i % design.grid));
  if (design.histograms) {
    for (uint32_t i = 0; i < hw::sensor::kGreyBins; ++i)
      names.push_back(fmt::format("grey.{}", 16 * i));
    for (uint32_t i = 0; i < hw::sensor::kSlopeBins; ++i)
      names.push_back(fmt::format("slope.{}", i == 0 ? 0 : 2 << i));
  }
  for (uint32_t i = 0; design.colours && i < hw::sensor::kColourBins; ++i) {
    names.push_back(fmt::format("colour.r{}g{}b{}", i / 16, i / 4 % 4, i % 4));
  }
  for (uint32_t i = 0; i < design.cells * design.cells * kDirections; ++i) {
    const uint32_t cell = i / kDirections;
    names.push_back(
        fmt::format("hog.y{}x{}.{}", cell / design.cells, cell % design.cells, i % kDirections));
  }
  if (design.cells > 0) names.emplace_back("hog.level");
  return names;
}

void TileFeatures::extract(const Image& colour, const Image& grey, const Rect& tile, int32_t* raw) {
  const uint64_t pixels = uint64_t(tile.width) * uint64_t(tile.height);
  const uint32_t cells = std::max(design_.cells, uint32_t{design_.histograms});
  cells_.assign(size_t{cells} * cells, {});
  SlopeCounts slopes{};
  uint64_t damped_slopes = pixels;
  for (uint32_t cell = 0; cell < cells_.size(); ++cell) {
    sum_gradients(grey, off_border(cell_of(tile, cell, cells), tile), cells_[cell], slopes);
    damped_slopes += total_of(cells_[cell]);
  }

  for (uint32_t cell = 0; cell < design_.grid * design_.grid; ++cell)
    *raw++ = mean_grey(grey, cell_of(tile, cell, design_.grid));
  if (design_.histograms) {
    GreyCounts greys{};
    count_greys(grey, tile, greys);
    raw = write_shares(slopes, total_of(slopes), write_shares(greys, pixels, raw));
  }
  if (design_.colours) raw = write_shares(count_colours(colour, tile), pixels, raw);
  if (design_.cells == 0) return;
  for (const DirectionSums& directions : cells_) raw = write_shares(directions, damped_slopes, raw);
  *raw = hw::sensor::level_feature(damped_slopes, pixels);
}

void clock_tile(hw::sensor::TileUnit& unit, hw::sensor::Meter& meter, const Image& colour,
                const Rect& tile, int32_t* raw) {
  unit.start(uint32_t(tile.width), uint32_t(tile.height));
  for (int sent = 0; unit.busy(); ++sent) {
    hw::Stream<hw::sensor::Rgb> pixel{unit.ready()};
    if (pixel.valid)
      pixel.data = rgb_at(colour, tile.x + sent % tile.width, tile.y + sent / tile.width);
    unit.tick(pixel);
    meter.count_tick();
    if (unit.out().valid) *raw++ = unit.out().data;
  }
}

}  // namespace radial::features
