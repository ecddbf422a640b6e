#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "plugins/rbfnn/train/raster.hpp"

namespace radial::rbfnn {

struct Example {
  Raster grey;
  Raster marks;
  uint64_t rank = 0;
};

using ExampleView = std::span<const Example>;

/// A seeded random sample of the training images, of at most kPixels in all. Large images are cut
/// into pieces, and pieces with no mark are the first to go.
class Examples {
 public:
  static constexpr size_t kPixels = size_t{1} << 23;

  explicit Examples(uint64_t seed) : random_(seed) {}

  void add(const rbfnn_image& grey, const Raster& marks);

  /// In random order, but for those with no mark, which come last.
  ExampleView all() const { return kept_; }
  bool has_marks() const;

 private:
  void keep(Example example);

  std::mt19937_64 random_;
  std::vector<Example> kept_;  // by rank
  size_t pixels_ = 0;
};

/// The fewest leading examples that have `pixels` between them, or all.
ExampleView first_pixels(ExampleView examples, size_t pixels);

/// Runs the reference's input stage over `image`, and calls `visit(scan, y)` on each row.
template <class Visit>
void scan_rows(const rbfnn_front& front, const rbfnn_image& image, Visit visit) {
  std::vector<uint16_t> workspace(rbfnn_workspace_words(&front, image.width));
  rbfnn_scan scan;
  rbfnn_scan_start(&scan, &front, image, workspace.data());
  for (int y = 0; y < image.height; ++y) {
    rbfnn_scan_next_row(&scan);
    visit(scan, y);
  }
}

}  // namespace radial::rbfnn
