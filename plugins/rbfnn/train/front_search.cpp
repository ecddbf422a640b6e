#include "plugins/rbfnn/train/front_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace radial::rbfnn {
namespace {

struct RidgeCensus {
  using ByHalfMagnitude = std::array<size_t, 1024>;
  ByHalfMagnitude marked{};
  ByHalfMagnitude unmarked{};
  size_t marks = 0;  ///< On ridges or not.

  size_t marked_ridges() const { return std::reduce(marked.begin(), marked.end()); }
};

RidgeCensus count_ridges(const rbfnn_front& front, ExampleView examples) {
  RidgeCensus census;
  for (const Example& example : examples) {
    scan_rows(front, example.grey.view(), [&](const rbfnn_scan& scan, int y) {
      const uint16_t* ridge = rbfnn_scan_plane(&scan, scan.stage->plane_count - 1);
      const uint8_t* marks = example.marks.row(y);
      for (int x = 0; x < example.grey.width; ++x) {
        census.marks += marks[x];
        (marks[x] != 0 ? census.marked : census.unmarked)[ridge[x] >> 3] +=
            size_t{(ridge[x] & RBFNN_ON_RIDGE) == RBFNN_ON_RIDGE};
      }
    });
  }
  return census;
}

ExampleView first_marks(ExampleView examples) {
  constexpr ptrdiff_t kEnoughMarks = 15'000;
  size_t count = 0;
  for (ptrdiff_t marks = 0; count < examples.size() && marks < kEnoughMarks; ++count) {
    marks += std::ranges::count(examples[count].marks.bytes, 1);
  }
  return examples.first(count);
}

class BlurSearch {
 public:
  explicit BlurSearch(ExampleView examples) : examples_(examples) {}

  const BlurMatch& best() const { return best_; }

  /// Returns whether this kernel is the best so far.
  bool consider(int outer, int inner) {
    const auto valid = [](int tap) { return tap >= 0 && tap <= RBFNN_MAX_BLUR; };
    if (best_.share == 1 || !valid(outer) || !valid(inner)) return false;
    if (!tried_.emplace(outer, inner).second) return false;
    const rbfnn_front front{RBFNN_GRADIENT, uint8_t(outer), uint8_t(inner)};
    const RidgeCensus census = count_ridges(front, examples_);
    const double share = double(census.marked_ridges()) / double(census.marks);
    if (share <= best_.share) return false;
    best_ = {front, share};
    return true;
  }

  /// Rounding makes the share rough, so the best can lie beyond a neighbour that is worse.
  bool improve_within(int reach) {
    const rbfnn_front centre = best_.front;
    for (int outer = -reach; outer <= reach; ++outer) {
      for (int inner = -reach; inner <= reach; ++inner) {
        if (consider(centre.outer_tap + outer, centre.inner_tap + inner)) return true;
      }
    }
    return false;
  }

 private:
  ExampleView examples_;
  std::set<std::pair<int, int>> tried_;
  BlurMatch best_{gradient_front(0), -1};
};

/// The half magnitude above which nearly every ridge is marked, or nearly no mark lies.
int top_of_doubt(const RidgeCensus& census) {
  const size_t marked_ridges = census.marked_ridges();
  size_t marked = 0;
  size_t unmarked = 0;
  int top = int(census.marked.size());
  while (top > 1 && (unmarked * 500 <= marked || marked * 50 < marked_ridges)) {
    --top;
    marked += census.marked[top];
    unmarked += census.unmarked[top];
  }
  return top;
}

}  // namespace

rbfnn_front gradient_front(double sigma) {
  if (sigma == 0) return {RBFNN_GRADIENT};
  const double inner = std::exp(-0.5 / (sigma * sigma));
  const double outer = std::exp(-2 / (sigma * sigma));
  const double scale = 256 / (1 + 2 * (inner + outer));
  return {RBFNN_GRADIENT, uint8_t(std::lround(outer * scale)), uint8_t(std::lround(inner * scale))};
}

BlurMatch match_blur(ExampleView examples) {
  BlurSearch search(first_marks(examples));
  for (const double sigma :
       {0.0, 1.4, 1.0, 0.35, 0.42, 0.5, 0.6, 0.7, 0.85, 1.2, 1.7, 2.0, 3.0, 9.0}) {
    const rbfnn_front front = gradient_front(sigma);
    search.consider(front.outer_tap, front.inner_tap);
  }
  while (search.best().on_ridges() && (search.improve_within(1) || search.improve_within(3))) {
  }
  return search.best();
}

std::vector<uint16_t> likely_contrasts(const rbfnn_front& front, ExampleView examples) {
  const int top = top_of_doubt(count_ridges(front, examples));
  std::vector<uint16_t> contrasts;
  for (const double headroom : {1.25, 1.1, 1.5, 1.0, 1.8, 0.7, 2.2, 0.4}) {
    const double contrast = 256 * RBFNN_MAX_LEVEL / (top * headroom);
    contrasts.push_back(uint16_t(std::min<double>(contrast, RBFNN_MAX_CONTRAST)));
  }
  return contrasts;
}

}  // namespace radial::rbfnn
