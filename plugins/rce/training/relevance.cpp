#include "plugins/rce/training/relevance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace radial::rce {
namespace {

constexpr size_t kTreeRows = 1500;
constexpr size_t kFewestToSplit = 8;
constexpr int kMaxDepth = 24;
constexpr size_t kMaxTries = 48;

class Trees {
 public:
  Trees(const Examples& examples, Random& random)
      : examples_(examples), random_(random), gains_(examples.features), left_(examples.classes) {}

  /// Features are tried in proportion to their `odds`.
  std::vector<double> grow(int trees, const std::vector<double>& odds) {
    const Lottery features(odds);
    std::ranges::fill(gains_, 0);
    for (int tree = 0; tree < trees; ++tree) {
      Rows rows = shuffled_rows(examples_.size(), random_);
      rows.resize(std::min(kTreeRows, (rows.size() * 3 + 3) / 4));
      split(rows, features, 0);
    }
    return gains_;
  }

 private:
  struct Cut {
    size_t feature = 0;
    int16_t threshold = 0;
    double gain = 0;
  };

  int16_t code(uint32_t row, size_t feature) const { return examples_.row(row)[feature]; }

  /// The fall in Gini impurity, times the number of rows.
  double gain(const Cut& cut, std::span<const uint32_t> rows, const std::vector<double>& counts) {
    std::ranges::fill(left_, 0);
    for (const uint32_t r : rows)
      left_[examples_.labels[r]] += code(r, cut.feature) <= cut.threshold;
    const auto all = static_cast<double>(rows.size());
    const double below = std::accumulate(left_.begin(), left_.end(), 0.0);
    if (below == all) return 0;
    double squares = 0;
    for (size_t c = 0; c < counts.size(); ++c) {
      const double excess = left_[c] - counts[c] * below / all;
      squares += excess * excess;
    }
    return squares * all / (below * (all - below));
  }

  void split(std::span<uint32_t> rows, const Lottery& features, int depth) {
    if (rows.size() < kFewestToSplit || depth == kMaxDepth) return;
    std::vector<double> counts(examples_.classes);
    for (const uint32_t r : rows) ++counts[examples_.labels[r]];
    if (std::ranges::max(counts) == static_cast<double>(rows.size())) return;
    Cut best;
    for (size_t tries = std::min(kMaxTries, examples_.features / 2 + 2); tries > 0; --tries) {
      Cut cut{features.draw(random_)};
      cut.threshold = code(rows[random_() % rows.size()], cut.feature);
      cut.gain = gain(cut, rows, counts);
      if (cut.gain > best.gain) best = cut;
    }
    if (best.gain == 0) return;
    // The best of many useless cuts gains about this much.
    constexpr double kLuck = 3;
    gains_[best.feature] += std::max(best.gain - kLuck, 0.0);
    const auto above = std::ranges::stable_partition(
        rows, [&](uint32_t r) { return code(r, best.feature) <= best.threshold; });
    split({rows.begin(), above.begin()}, features, depth + 1);
    split(above, features, depth + 1);
  }

  const Examples& examples_;
  Random& random_;
  std::vector<double> gains_;
  std::vector<int> left_;
};

/// Each round of trees favours the finds of the last, which brings out the features that depend on
/// them. If the trees find nothing, all gains are alike.
std::vector<double> gains_of(const Examples& examples, Random& random) {
  constexpr int kRounds = 3;
  constexpr int kTreesInRound = 12;
  Trees trees(examples, random);
  std::vector<double> gains(examples.features);
  std::vector<double> odds(examples.features, 1);
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<double> found = trees.grow(kTreesInRound, odds);
    for (size_t f = 0; f < gains.size(); ++f) gains[f] = gains[f] / 2 + found[f];
    const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / double(gains.size());
    if (mean == 0) return odds;
    for (size_t f = 0; f < gains.size(); ++f) odds[f] = mean + gains[f];
  }
  return gains;
}

}  // namespace

std::vector<float> relevance(const Examples& examples, size_t most, Random& random) {
  constexpr double kNegligible = 0.002;
  const std::vector<double> gains = gains_of(examples, random);
  Rows ranked(gains.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater(), [&](uint32_t f) { return gains[f]; });
  ranked.resize(std::min(ranked.size(), most));
  std::vector<float> weights(gains.size());
  for (const uint32_t f : ranked) {
    // Trees lean on a few features far more than a distance should, hence the fourth root.
    const double share = gains[f] / gains[ranked[0]];
    if (share >= kNegligible) weights[f] = static_cast<float>(std::sqrt(std::sqrt(share)));
  }
  return weights;
}

}  // namespace radial::rce
