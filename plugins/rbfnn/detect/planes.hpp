#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "plugins/rbfnn/detect/kernels.hpp"

namespace radial::rbfnn {

/// Rows of 16-bit values that start on a cache line, with room for kernels to overrun both ends.
class PaddedRows {
 public:
  /// Keeps its memory, so the values are left over from before.
  void resize(int width, int count);
  int16_t* operator[](int row) const { return first_ + row * pitch_; }

 private:
  std::vector<int16_t> memory_;
  int16_t* first_ = nullptr;
  ptrdiff_t pitch_ = 0;
};

/// Runs an input stage's filters down an image with the SIMD kernels. It keeps only the rows that
/// are still needed, so that they stay in the cache.
class Planes {
 public:
  /// Leaves the scan above the first row.
  void start(const FilterKernels& kernels, const rbfnn_front& front, const rbfnn_image& image);
  void next_row();

  /// Whether a plane is left to be worked out from window(), at ridges only: nothing else reads it.
  bool is_deferred(int plane) const { return (deferred_ >> plane & 1) != 0; }
  WindowRows window(int plane) const { return window_at(stage_->planes[plane], y_); }

  /// Any other tapped plane, `offset` rows below the present one.
  const int16_t* row(int plane, int offset = 0) const { return ring_row(plane, y_ + offset); }

 private:
  struct Ring {
    int first_row = 0;
    int newest_y = -1;
    int newest_slot = -1;
  };

  int16_t* ring_row(int plane, int y) const {
    const Ring& ring = rings_[plane];
    const int slot = ring.newest_slot - (ring.newest_y - std::clamp(y, 0, image_.height - 1));
    return rows_[ring.first_row + (slot < 0 ? slot + schedule_.depth[plane] : slot)];
  }
  void blur(int y, int16_t* out);
  WindowRows window_at(rbfnn_plane plane, int y) const;

  const FilterKernels* kernels_ = nullptr;
  const rbfnn_stage* stage_ = nullptr;
  rbfnn_front front_{};
  rbfnn_image image_{};
  rbfnn_schedule schedule_{};
  std::array<Ring, RBFNN_MAX_PLANES> rings_{};
  PaddedRows rows_;
  uint32_t deferred_ = 0;
  int y_ = 0;
};

}  // namespace radial::rbfnn
