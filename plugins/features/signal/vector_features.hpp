// A plan's raw features on the software backend. One thread at a time.
#pragma once

#include <span>
#include <vector>

#include "plugins/features/signal/plan.hpp"
#include "plugins/features/signal/vector_spectrum.hpp"

namespace radial::features {

class VectorFeatures {
 public:
  explicit VectorFeatures(SignalPlan plan);

  /// Takes windows, which must last until the next call, and the rows that they lie in.
  void load(std::span<const int16_t> rows, std::span<const Stretch> windows);

  /// These write a value for each of the plan's names, and return the end.
  int32_t* of_window(size_t index, int32_t* raw);
  int32_t* of_points(std::span<const int16_t> row, int32_t* raw);

 private:
  SignalPlan plan_;
  std::vector<VectorSpectrum> spectra_;
  std::vector<int16_t> samples_;
  Planes planes_;
  std::span<const Stretch> windows_;
  std::vector<int16_t> points_;
  std::vector<int16_t> gauged_;
  std::vector<radial_moments> moments_;
};

}  // namespace radial::features
