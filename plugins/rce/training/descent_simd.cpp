// Sums run over neurons or rows in order, with lanes across dimensions: see matrix.hpp.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "plugins/rce/training/descent.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rce/training/descent_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace radial::rce::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using RealTag = hn::CappedTag<float, kMaxVectorLanes>;
constexpr RealTag kReals;
constexpr hn::RebindToSigned<RealTag> kIndices;
using Reals = hn::Vec<RealTag>;
constexpr size_t kRealLanes = hn::MaxLanes(kReals);
constexpr float kFar = std::numeric_limits<float>::max();

HWY_INLINE Reals all(float value) { return hn::Set(kReals, value); }

/// exp(-x) for x >= 0, as (1 - x / 64)^64: close enough, and the same on every CPU.
HWY_INLINE Reals decay(Reals x) {
  constexpr float kCutOff = 32;  // beyond it the squares would be denormal, and slow
  Reals power = hn::Sub(all(1), hn::Mul(hn::Min(x, all(kCutOff)), all(1.0F / 64)));
  for (int squaring = 0; squaring < 6; ++squaring) power = hn::Mul(power, power);
  return power;
}

class Adam {
 public:
  explicit Adam(size_t size) : mean_(size), square_(size) {}

  void step(std::span<float> values, std::span<const float> gradient, float rate) {
    constexpr float kMeanMemory = 0.9F;
    constexpr float kSquareMemory = 0.99F;
    // Added to each gradient, so that the moments of an idle centre never decay into denormals.
    constexpr float kTiny = 1e-12F;
    constexpr float kQuiet = 0.01F;  // gradients below this move a value less than the rate
    for (size_t i = 0; i < values.size(); i += kRealLanes) {
      const Reals slope = hn::Add(hn::Load(kReals, &gradient[i]), all(kTiny));
      const Reals mean = blend(&mean_[i], slope, kMeanMemory);
      const Reals square = blend(&square_[i], hn::Mul(slope, slope), kSquareMemory);
      const Reals move = hn::Div(hn::Mul(mean, all(rate)), hn::Add(hn::Sqrt(square), all(kQuiet)));
      hn::Store(hn::Sub(hn::Load(kReals, &values[i]), move), kReals, &values[i]);
    }
  }

 private:
  static HWY_INLINE Reals blend(float* average, Reals value, float memory) {
    const Reals kept = hn::Mul(hn::Load(kReals, average), all(memory));
    const Reals blended = hn::Add(kept, hn::Mul(value, all(1 - memory)));
    hn::Store(blended, kReals, average);
    return blended;
  }

  AlignedVector<float> mean_;
  AlignedVector<float> square_;
};

/// The loss's slope in one row's distances. How wrong the row is follows from the two distances
/// that decide its answer: to its own class and to the nearest other. Each side's slope is then
/// shared among the neurons that come close to being that nearest one.
class Slopes {
 public:
  Slopes(std::span<const Label> labels, float sharpness)
      : sharpness_(sharpness),
        labels_(round_up(labels.size(), kMaxVectorLanes), -1),
        shares_(labels_.size()),
        near_(labels_.size() + kMaxVectorLanes) {
    std::ranges::copy(labels, labels_.begin());
  }

  /// Calls `use(neuron, slope)`. It writes to the padding of `distances`.
  template <class Use>
  HWY_INLINE void visit(std::span<float> distances, Label label, float focus, Use use) {
    std::fill(distances.data() + distances.size(), distances.data() + labels_.size(), kFar);
    Reals own = all(kFar);
    Reals rival = all(kFar);
    for (size_t i = 0; i < labels_.size(); i += kRealLanes) {
      const Reals distance = hn::Load(kReals, distances.data() + i);
      own = hn::Min(own, hn::IfThenElse(is_own(i, label), distance, all(kFar)));
      rival = hn::Min(rival, hn::IfThenElse(is_own(i, label), all(kFar), distance));
    }
    own = hn::MinOfLanes(kReals, own);
    rival = hn::MinOfLanes(kReals, rival);
    const float lead = sharpness_ * (hn::GetLane(rival) - hn::GetLane(own));
    const float odds = hn::GetLane(decay(all(std::abs(lead))));
    const float error = (lead > 0 ? odds : 1) / (1 + odds);

    // Rivals of a row that is safely right are all too far behind this to get a share.
    if (error < kNegligible) rival = all(-kFar);
    const std::span<const int32_t> near = weigh(distances.data(), label, own, rival, focus);
    std::array<float, 2> totals = {kNegligible, kNegligible};
    for (const int32_t n : near) totals[labels_[n] == label] += shares_[n];
    const std::array<float, 2> slopes = {-error / totals[0], (error + kPull) / totals[1]};
    for (const int32_t n : near) use(n, slopes[labels_[n] == label] * shares_[n]);
  }

 private:
  static constexpr float kNegligible = 1e-3F;
  /// Every row draws its own neurons a little, which keeps distance a sign of novelty.
  static constexpr float kPull = 0.01F;

  HWY_INLINE hn::Mask<RealTag> is_own(size_t first, Label label) const {
    const auto same = hn::Eq(hn::Load(kIndices, &labels_[first]), hn::Set(kIndices, label));
    return hn::RebindMask(kReals, same);
  }

  /// Fills in the shares, and lists the neurons whose share counts.
  HWY_INLINE std::span<const int32_t> weigh(const float* distances, Label label, Reals own,
                                            Reals rival, float focus) {
    constexpr float kLeastShare = 0.02F;
    size_t count = 0;
    for (size_t i = 0; i < labels_.size(); i += kRealLanes) {
      const Reals behind =
          hn::Sub(hn::Load(kReals, distances + i), hn::IfThenElse(is_own(i, label), own, rival));
      const Reals share = decay(hn::Mul(behind, all(focus)));
      hn::Store(share, kReals, &shares_[i]);
      const auto near = hn::RebindMask(kIndices, hn::Gt(share, all(kLeastShare)));
      const auto neurons =
          hn::Add(hn::Iota(kIndices, 0), hn::Set(kIndices, static_cast<int32_t>(i)));
      hn::StoreU(hn::Compress(neurons, near), kIndices, &near_[count]);
      count += hn::CountTrue(kIndices, near);
    }
    return {near_.data(), count};
  }

  float sharpness_;
  AlignedVector<int32_t> labels_;
  AlignedVector<float> shares_;
  std::vector<int32_t> near_;
};

/// Adds slope x the distance's gradient in the point, and takes it from the centre's.
HWY_INLINE void push(Metric metric, float slope, std::span<const float> point, const float* centre,
                     float* point_gradient, float* centre_gradient) {
  for (size_t i = 0; i < point.size(); i += kRealLanes) {
    const Reals gap = hn::Sub(hn::Load(kReals, &point[i]), hn::Load(kReals, centre + i));
    const Reals term = metric == Metric::l2
                           ? hn::Mul(gap, all(2 * slope))
                           : hn::Xor(all(slope), hn::And(gap, hn::SignBit(kReals)));
    hn::Store(hn::Add(hn::Load(kReals, point_gradient + i), term), kReals, point_gradient + i);
    hn::Store(hn::Sub(hn::Load(kReals, centre_gradient + i), term), kReals, centre_gradient + i);
  }
}

struct Gradients {
  Matrix points;
  Matrix centres;
};

Gradients gradients_of(const Matrix& points, const Matrix& centres, const Rows& batch,
                       const Targets& targets, Metric metric, float focus, Slopes& slopes) {
  Matrix apart = distances(points, centres.transposed(), metric);
  Gradients gradients{{points.rows(), points.columns()}, {centres.rows(), centres.columns()}};
  for (size_t b = 0; b < batch.size(); ++b) {
    const float weight = targets.weights[batch[b]];
    slopes.visit(apart[b], targets.labels[batch[b]], focus, [&](size_t n, float slope) HWY_ATTR {
      push(metric, weight * slope, points[b], centres[n].data(), gradients.points[b].data(),
           gradients.centres[n].data());
    });
  }
  return gradients;
}

/// Noise that each row gets anew at each visit, cut from one long strip.
class Jitter {
 public:
  Jitter(size_t dimensions, float deviation, Random& random) : strip_(kStarts + dimensions) {
    for (float& value : strip_) {
      // The sum of three uniform numbers is close enough to normal.
      const uint64_t bits = random();
      const uint64_t sum = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF);
      value = deviation * (static_cast<float>(sum) / 32768 - 3);
    }
  }

  void shake(Matrix& points, Random& random) const {
    for (size_t p = 0; p < points.rows(); ++p) {
      add_to(points[p], std::span(strip_).subspan(random() % kStarts));
    }
  }

 private:
  static constexpr size_t kStarts = 8192;
  std::vector<float> strip_;
};

float root_mean_square(const Matrix& matrix) {
  float squares = 0;
  for (const float value : matrix.all()) squares += value * value;
  return std::sqrt(squares / static_cast<float>(matrix.rows() * matrix.columns()));
}

}  // namespace

void run_descent(Prototypes& prototypes, Matrix* projection, const Matrix& inputs,
                 const Targets& targets, const Descent& descent, Random& random,
                 const OnProgress& progress) {
  constexpr size_t kBatch = 64;
  constexpr float kRate = 0.15F;
  Matrix& centres = prototypes.centres;
  const auto dimensions = static_cast<float>(centres.columns());
  const bool squared = descent.metric == Metric::l2;
  // How far a row lies from its centre along one axis.
  const float spread = 1 / (squared ? std::sqrt(dimensions) : dimensions);
  // In proportion, an L1 distance changes half as much as a squared one.
  const float contrast = squared ? 1 : 2;
  const float projection_rate = projection ? descent.adaptation * root_mean_square(*projection) : 0;

  const Jitter jitter(centres.columns(), descent.jitter * spread, random);
  Slopes slopes(prototypes.labels, descent.sharpness * contrast);
  Adam centre_adam(centres.all().size());
  Adam projection_adam(projection ? projection->all().size() : 0);
  const Rows order = shuffled_rows(inputs.rows(), random);
  Rows batch(std::min(kBatch, order.size()));
  for (size_t step = 0, next = 0; step < descent.steps; ++step) {
    const float done = static_cast<float>(step) / static_cast<float>(descent.steps);
    if (step % 64 == 0) progress(done);
    for (uint32_t& row : batch) row = order[next++ % order.size()];
    const Matrix picked = inputs.pick(batch);
    Matrix points = projection ? picked * *projection : picked;
    jitter.shake(points, random);
    // At first many neurons share a row, which is smooth; in the end the nearest, as in
    // recognition.
    const float focus = contrast * (1 + 3 * done);
    const Gradients gradients =
        gradients_of(points, centres, batch, targets, descent.metric, focus, slopes);
    // Rises over the first tenth, while Adam's moments fill, then falls to 0.
    const float schedule = std::min(10 * done, 1 - done);
    centre_adam.step(centres.all(), gradients.centres.all(), kRate * spread * schedule);
    if (!projection) continue;
    projection_adam.step(projection->all(), inner(picked, gradients.points).all(),
                         projection_rate * schedule);
  }
}

}  // namespace radial::rce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rce {

HWY_EXPORT(run_descent);

void descend(Prototypes& prototypes, const Matrix& points, const Targets& targets,
             const Descent& descent, Random& random, const OnProgress& progress) {
  HWY_DYNAMIC_DISPATCH(run_descent)
  (prototypes, nullptr, points, targets, descent, random, progress);
}

void descend(Prototypes& prototypes, Matrix& projection, const Matrix& inputs,
             const Targets& targets, const Descent& descent, Random& random,
             const OnProgress& progress) {
  HWY_DYNAMIC_DISPATCH(run_descent)
  (prototypes, &projection, inputs, targets, descent, random, progress);
}

}  // namespace radial::rce
#endif
