// Sums run over neurons or rows in order, with lanes across dimensions: see matrix.hpp.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "plugins/rce/training/gradients.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rce/training/gradients_simd.cpp"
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

HWY_INLINE Reals blend(float* average, Reals value, float memory) {
  const Reals kept = hn::Mul(hn::Load(kReals, average), all(memory));
  const Reals blended = hn::Add(kept, hn::Mul(value, all(1 - memory)));
  hn::Store(blended, kReals, average);
  return blended;
}

/// The loss's slope in one row's distances. How wrong the row is follows from the two distances
/// that decide its answer: to its own class and to the nearest other. Each side's slope is then
/// shared among the neurons that come close to being that nearest one.
class Slopes {
 public:
  Slopes(std::span<const Label> labels, const Loss& loss)
      : loss_(loss),
        labels_(round_up(labels.size(), kMaxVectorLanes), -1),
        shares_(labels_.size()),
        near_(labels_.size() + kMaxVectorLanes) {
    std::ranges::copy(labels, labels_.begin());
  }

  /// Calls `use(neuron, slope)`. It writes to the padding of `distances`.
  template <class Use>
  HWY_INLINE void visit(std::span<float> distances, Label label, Use use) {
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
    const float lead = loss_.sharpness * (hn::GetLane(rival) - hn::GetLane(own));
    const float odds = hn::GetLane(decay(all(std::abs(lead))));
    const float error = (lead > 0 ? odds : 1) / (1 + odds);

    // Rivals of a row that is safely right are all too far behind this to get a share.
    if (error < kNegligible) rival = all(-kFar);
    const std::span<const int32_t> near = weigh(distances.data(), label, own, rival);
    std::array<float, 2> totals = {kNegligible, kNegligible};
    for (const int32_t n : near) totals[labels_[n] == label] += shares_[n];
    const std::array<float, 2> slopes = {-error / totals[0], (error + loss_.pull) / totals[1]};
    for (const int32_t n : near) use(n, slopes[labels_[n] == label] * shares_[n]);
  }

 private:
  static constexpr float kNegligible = 1e-3F;

  HWY_INLINE hn::Mask<RealTag> is_own(size_t first, Label label) const {
    const auto same = hn::Eq(hn::Load(kIndices, &labels_[first]), hn::Set(kIndices, label));
    return hn::RebindMask(kReals, same);
  }

  /// Fills in the shares, and lists the neurons whose share counts.
  HWY_INLINE std::span<const int32_t> weigh(const float* distances, Label label, Reals own,
                                            Reals rival) {
    constexpr float kLeastShare = 0.02F;
    size_t count = 0;
    for (size_t i = 0; i < labels_.size(); i += kRealLanes) {
      const Reals behind =
          hn::Sub(hn::Load(kReals, distances + i), hn::IfThenElse(is_own(i, label), own, rival));
      const Reals share = decay(hn::Mul(behind, all(loss_.focus)));
      hn::Store(share, kReals, &shares_[i]);
      const auto near = hn::RebindMask(kIndices, hn::Gt(share, all(kLeastShare)));
      const auto neurons =
          hn::Add(hn::Iota(kIndices, 0), hn::Set(kIndices, static_cast<int32_t>(i)));
      hn::StoreU(hn::Compress(neurons, near), kIndices, &near_[count]);
      count += hn::CountTrue(kIndices, near);
    }
    return {near_.data(), count};
  }

  Loss loss_;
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

}  // namespace

void adam_step(std::span<float> values, std::span<const float> gradient,
               std::span<const float> rates, float schedule, std::span<float> means,
               std::span<float> squares) {
  constexpr float kMeanMemory = 0.9F;
  constexpr float kSquareMemory = 0.99F;
  // Added to each gradient, so that the moments of an idle centre never decay into denormals.
  constexpr float kTiny = 1e-12F;
  constexpr float kQuiet = 0.01F;  // gradients below this move a value less than the rate
  for (size_t i = 0; i < values.size(); i += kRealLanes) {
    const Reals slope = hn::Add(hn::Load(kReals, &gradient[i]), all(kTiny));
    const Reals mean = blend(&means[i], slope, kMeanMemory);
    const Reals square = blend(&squares[i], hn::Mul(slope, slope), kSquareMemory);
    const Reals rate = hn::Mul(hn::Load(kReals, &rates[i]), all(schedule));
    const Reals move = hn::Div(hn::Mul(mean, rate), hn::Add(hn::Sqrt(square), all(kQuiet)));
    hn::Store(hn::Sub(hn::Load(kReals, &values[i]), move), kReals, &values[i]);
  }
}

Gradients find_gradients(const Matrix& points, const Prototypes& prototypes, const Rows& batch,
                         const Targets& targets, const Loss& loss) {
  const Matrix& centres = prototypes.centres;
  Slopes slopes(prototypes.labels, loss);
  Matrix apart = distances(points, centres.transposed(), loss.metric);
  Gradients gradients{{points.rows(), points.columns()}, {centres.rows(), centres.columns()}};
  for (size_t b = 0; b < batch.size(); ++b) {
    const float weight = targets.weights[batch[b]];
    slopes.visit(apart[b], targets.labels[batch[b]], [&](size_t n, float slope) HWY_ATTR {
      push(loss.metric, weight * slope, points[b], centres[n].data(), gradients.points[b].data(),
           gradients.centres[n].data());
    });
  }
  return gradients;
}

}  // namespace radial::rce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rce {

HWY_EXPORT(find_gradients);
HWY_EXPORT(adam_step);

Gradients gradients_of(const Matrix& points, const Prototypes& prototypes, const Rows& batch,
                       const Targets& targets, const Loss& loss) {
  return HWY_DYNAMIC_DISPATCH(find_gradients)(points, prototypes, batch, targets, loss);
}

Adam::Adam(size_t rows, std::span<const float> rates)
    : rates_(rows, rates.size()), means_(rates_), squares_(rates_) {
  for (size_t r = 0; r < rows; ++r) std::ranges::copy(rates, rates_[r].begin());
}

void Adam::step(Matrix& values, const Matrix& gradient, float schedule) {
  HWY_DYNAMIC_DISPATCH(adam_step)
  (values.all(), gradient.all(), rates_.all(), schedule, means_.all(), squares_.all());
}

}  // namespace radial::rce
#endif
