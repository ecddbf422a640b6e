#include "plugins/rbfnn/train/examples.hpp"

#include <algorithm>

namespace radial::rbfnn {
namespace {

// Filters and hysteresis are a little wrong along a cut, so pieces are large.
constexpr int kLongestSide = 768;
constexpr uint64_t kUnmarkedRank = uint64_t{1} << 63;

struct Cut {
  int start;
  int size;
};

std::vector<Cut> cuts(int length) {
  const int count = (length + kLongestSide - 1) / kLongestSide;
  std::vector<Cut> result;
  for (int i = 0; i < count; ++i) {
    result.push_back({length * i / count, length * (i + 1) / count - length * i / count});
  }
  return result;
}

Raster cut_out(const rbfnn_image& image, Cut across, Cut down) {
  Raster piece(across.size, down.size);
  for (int y = 0; y < down.size; ++y) {
    std::copy_n(image.pixels + (down.start + y) * image.stride + across.start, across.size,
                piece.row(y));
  }
  return piece;
}

}  // namespace

void Examples::add(const rbfnn_image& grey, const Raster& marks) {
  for (const Cut down : cuts(grey.height)) {
    for (const Cut across : cuts(grey.width)) {
      Example piece{cut_out(grey, across, down), cut_out(marks.view(), across, down),
                    random_() / 2};
      if (std::ranges::count(piece.marks.bytes, 1) == 0) piece.rank |= kUnmarkedRank;
      keep(std::move(piece));
    }
  }
}

void Examples::keep(Example example) {
  constexpr size_t kMostPieces = 8192;  // bounds the overhead of tiny images
  pixels_ += example.grey.bytes.size();
  const auto place = std::ranges::upper_bound(kept_, example.rank, {}, &Example::rank);
  kept_.insert(place, std::move(example));
  while (pixels_ > kPixels || kept_.size() > kMostPieces) {
    pixels_ -= kept_.back().grey.bytes.size();
    kept_.pop_back();
  }
}

bool Examples::has_marks() const { return !kept_.empty() && kept_.front().rank < kUnmarkedRank; }

ExampleView first_pixels(ExampleView examples, size_t pixels) {
  size_t count = 0;
  for (size_t taken = 0; count < examples.size() && taken < pixels; ++count) {
    taken += examples[count].grey.bytes.size();
  }
  return examples.first(count);
}

}  // namespace radial::rbfnn
