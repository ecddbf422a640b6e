#include "plugins/features/picture/tile_features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "plugins/common/grey.hpp"
#include "plugins/features/picture/gradients.hpp"

namespace radial::features {
namespace {

using hw::sensor::kDirections;
using hw::sensor::share_feature;

// The first pixel of part `index`, when `length` pixels are cut into `parts`.
int part_start(uint32_t index, uint32_t parts, int length) {
  return int((index * uint32_t(length) + parts - 1) / parts);
}

// Neighbours mostly fall in one bin, so they count in separate tables and never wait for each
// other.
template <size_t kBins, class BinOf>
int32_t* histogram(const Rect& tile, BinOf bin_of, int32_t* raw) {
  std::array<std::array<uint32_t, kBins>, 4> counts{};
  for (int y = tile.y; y < tile.y + tile.height; ++y) {
    for (int x = tile.x; x < tile.x + tile.width; ++x) ++counts[x & 3][bin_of(x, y)];
  }
  for (size_t bin = 0; bin < kBins; ++bin) {
    *raw++ = share_feature(counts[0][bin] + counts[1][bin] + counts[2][bin] + counts[3][bin],
                           uint64_t(tile.width) * uint64_t(tile.height));
  }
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

int32_t* TileFeatures::means(const Image& grey, const Rect& tile, int32_t* raw) {
  const uint32_t grid = design_.grid;
  for (uint32_t cell = 0; cell < grid * grid; ++cell) {
    const int top = tile.y + part_start(cell / grid, grid, tile.height);
    const int bottom = tile.y + part_start(cell / grid + 1, grid, tile.height);
    const int left = tile.x + part_start(cell % grid, grid, tile.width);
    const int right = tile.x + part_start(cell % grid + 1, grid, tile.width);
    uint64_t sum = 0;
    for (int y = top; y < bottom; ++y)
      sum += std::accumulate(grey.row(y) + left, grey.row(y) + right, 0U);
    *raw++ = hw::sensor::mean_feature(sum, uint64_t(bottom - top) * uint64_t(right - left));
  }
  return raw;
}

void TileFeatures::sum_gradients(const Image& grey, const Rect& tile) {
  const uint32_t cells = std::max(design_.cells, 1U);
  cells_.assign(size_t{cells} * cells * kDirections, 0);
  slopes_ = {};
  if (tile.width < 3) return;
  packed_.resize(size_t(tile.width));
  for (int y = 1; y < tile.height - 1; ++y) {
    pack_gradients(grey.row(tile.y + y) + tile.x + 1, grey.stride, size_t(tile.width - 2),
                   &packed_[1]);
    uint64_t* directions =
        &cells_[size_t(uint32_t(y) * cells / uint32_t(tile.height)) * cells * kDirections];
    for (uint32_t cell = 0; cell < cells; ++cell, directions += kDirections) {
      const int right = std::min(part_start(cell + 1, cells, tile.width), tile.width - 1);
      for (int x = std::max(part_start(cell, cells, tile.width), 1); x < right; ++x) {
        const uint16_t gradient = packed_[size_t(x)];
        directions[PackedGradient::direction(gradient)] += PackedGradient::slope(gradient);
        ++slopes_[PackedGradient::slope_bin(gradient)];
      }
    }
  }
}

void TileFeatures::extract(const Image& colour, const Image& grey, const Rect& tile, int32_t* raw) {
  if (design_.histograms || design_.cells > 0) sum_gradients(grey, tile);
  raw = means(grey, tile, raw);
  if (design_.histograms) {
    raw = histogram<hw::sensor::kGreyBins>(
        tile, [&](int x, int y) { return grey.row(y)[x] >> 4; }, raw);
    const uint64_t inner_pixels = std::accumulate(slopes_.begin(), slopes_.end(), uint64_t{0});
    for (const uint64_t count : slopes_) *raw++ = share_feature(count, inner_pixels);
  }
  if (design_.colours) {
    raw = histogram<hw::sensor::kColourBins>(
        tile, [&](int x, int y) { return colour_bin(rgb_at(colour, x, y)); }, raw);
  }
  if (design_.cells == 0) return;
  const uint64_t pixels = uint64_t(tile.width) * uint64_t(tile.height);
  const uint64_t damped_slopes = std::accumulate(cells_.begin(), cells_.end(), pixels);
  for (const uint64_t sum : cells_) *raw++ = share_feature(sum, damped_slopes);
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
