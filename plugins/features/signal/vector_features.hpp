// A plan's raw features on the software backend. One thread at a time.
#pragma once

#include <span>
#include <vector>

#include "plugins/features/signal/kernels.hpp"
#include "plugins/features/signal/plan.hpp"

namespace radial::features {

class VectorFeatures {
 public:
  explicit VectorFeatures(SignalPlan plan);

  /// Takes the rows that the next windows lie in, so that overlapping ones share the work.
  void load(std::span<const int16_t> rows);

  /// These write a value for each of the plan's names, and return the end.
  int32_t* of_window(size_t first, size_t length, int32_t* raw);
  int32_t* of_points(std::span<const int16_t> row, int32_t* raw);

 private:
  SignalPlan plan_;
  std::vector<radial_spectrum> spectra_;
  std::vector<FrameWorkspace> workspaces_;
  std::vector<int16_t> planes_;  ///< the loaded rows, a channel after another
  size_t pitch_ = 0;
  std::vector<int16_t> points_;
  std::vector<int16_t> gauged_;
  std::vector<radial_moments> moments_;
  std::vector<int32_t> totals_;
};

}  // namespace radial::features
