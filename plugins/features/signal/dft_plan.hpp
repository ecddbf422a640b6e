// The sums of reference/frames.c, regrouped to need far fewer products. No sum changes.
//
// - A sample has three mirror images in the other quarters of its frame, which each bin weighs
//   alike but for sign. They are added first, in one of four foldings.
// - The even bins of a long frame are all the bins of its two halves added up: a further stage.
// - The samples of a quarter are coupled, as 2 (a c + b d) = (a + b)(c + d) + (a - b)(c - d).
//   Unless the frame is a power of two, this can be done so that most bins have a twin, which
//   weighs a by d and b by c. Its sum is the difference of the same two terms, and costs nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plugins/features/reference/spectrum.h"

namespace radial::features {

/// A bin's real part is numbered 2 x (bin - 1), and its imaginary part is the next. The one after
/// the last bin's takes the sums that only fill a run.
inline uint32_t spare_part(const radial_spectrum& spectrum) { return 2 * spectrum.bins; }

struct DftStage {
  static constexpr size_t kFoldings = 4;
  /// A folding's outputs come in whole runs of this many.
  static constexpr size_t kRun = 4;

  /// A sample and its mirror images: n, length / 2 - 1 - n, length / 2 + n and length - 1 - n.
  using Mirrors = std::array<uint16_t, 4>;
  struct Couple {
    Mirrors a{}, b{};
  };

  struct Output {
    uint32_t part;
    uint32_t twin_part = 0;
    int32_t twin_sign = 0;  ///< 0 if it has no twin
  };

  struct Folding {
    std::vector<Output> outputs;
    std::vector<int16_t> weights;  ///< [output][pair of couples][c + d, or c - d][couple]
  };

  uint32_t length;              ///< the frame, halved once for each stage before
  std::vector<Couple> couples;  ///< an even number, since the kernel takes them in pairs
  /// For the odd bins' cosines and sines; in the last stage, for the even bins' too.
  std::vector<Folding> foldings;

  size_t pairs() const { return couples.size() / 2; }
};

std::vector<DftStage> plan_dft(const radial_spectrum& spectrum);

}  // namespace radial::features
