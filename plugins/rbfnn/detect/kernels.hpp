// The SIMD kernels. Each works on one row, and gives the bytes of the code in reference/.
#pragma once

#include <array>
#include <cstdint>

#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

/// Unless it says otherwise, a kernel reads and writes whole blocks of this many pixels.
inline constexpr int kBlock = 64;

constexpr int whole_blocks(int pixels) { return (pixels + kBlock - 1) / kBlock * kBlock; }

using InputRows = std::array<const int16_t*, RBFNN_MAX_INPUTS>;

struct FilterKernels {
  /// Reads nothing past `width` in `rows`. `columns` is a padded row to work in.
  void (*blur)(const std::array<const uint8_t*, 5>& rows, int width, const rbfnn_front& front,
               int16_t* columns, int16_t* out);
  /// The three rows are padded by `plane.reach` on both sides.
  void (*filter)(rbfnn_plane plane, const int16_t* above, const int16_t* here, const int16_t* below,
                 int width, int16_t* out);
};

/// The network of a `gradient` model, worked out for all 4 x 128 inputs that it can be given.
struct GradientTable {
  using Levels = std::array<uint8_t, (RBFNN_MAX_LEVEL + 1) / 8>;  ///< A set, one bit each.
  struct Case {
    uint8_t flags;
    Levels weak;  ///< Where the strength reaches `low`.
    Levels strong;
  };

  int contrast = 0;
  int case_count = 0;  ///< Flags that never reach `low` have no case.
  std::array<Case, 4> cases{};
};

struct NetworkKernels {
  void (*gradient_inputs)(const int16_t* ridge, int width, int contrast,
                          const std::array<int16_t*, 3>& inputs);
  /// Lists the columns that `context` scores, and returns their number.
  int (*find_ridges)(const int16_t* ridge, int width, int* columns);
  void (*logarithm)(int16_t* values, int count);
  void (*strengths)(const rbfnn_model& model, const InputRows& inputs, int count, uint8_t* out);

  void (*threshold)(const uint8_t* strengths, int width, uint8_t least, uint64_t* bits);
  void (*look_up)(const GradientTable& table, const int16_t* ridge, int width, uint64_t* weak,
                  uint64_t* strong);
  /// Writes 255 for each set bit, or for each clear one, and nothing past `width`.
  void (*expand)(const uint64_t* bits, int width, bool invert, uint8_t* out);
};

/// For this CPU. Null if it has no vectors.
const FilterKernels* filter_kernels();
const NetworkKernels* network_kernels();

}  // namespace radial::rbfnn
