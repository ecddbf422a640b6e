// One spectrum of each of a packet's windows. Frames of several channels and windows are measured
// together, which keeps the vectors full however short the windows are.
#pragma once

#include <span>
#include <vector>

#include "plugins/features/signal/kernels.hpp"
#include "plugins/features/signal/plan.hpp"

namespace radial::features {

/// Samples, a channel after another.
struct Planes {
  const int16_t* samples = nullptr;
  size_t pitch = 0;
  size_t channels = 0;

  radial_series series(size_t channel, Stretch rows) const {
    return {samples + channel * pitch + rows.first, static_cast<uint32_t>(rows.length), 1};
  }
};

class VectorSpectrum {
 public:
  explicit VectorSpectrum(const radial_spectrum& spectrum);

  void load(const Planes& planes, std::span<const Stretch> windows);

  /// Writes every channel's features and returns their end. Ask for the windows in order.
  int32_t* of_window(size_t index, int32_t* raw);

 private:
  void measure_from(size_t index);
  const int32_t* levels_of(uint32_t frame) const;

  radial_spectrum spectrum_;
  FrameTables tables_;
  Planes planes_;
  std::span<const Stretch> windows_;

  std::vector<const int16_t*> frames_;
  std::vector<int32_t> levels_;  ///< as measure_frames() leaves them, a batch after another
  bool measured_ = false;
  size_t next_window_ = 0;  ///< the first that frames_ does not cover
  size_t next_frame_ = 0;   ///< in frames_, of the series in hand
  std::vector<int32_t> totals_;
};

}  // namespace radial::features
