// The SIMD kernels. Each works on one row, and gives the bytes of the code in reference/.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

/// Unless it says otherwise, a kernel reads and writes whole blocks of this many pixels.
inline constexpr int kBlock = 64;

constexpr int whole_blocks(int pixels) { return (pixels + kBlock - 1) / kBlock * kBlock; }

using InputRows = std::array<const int16_t*, RBFNN_MAX_INPUTS>;
/// The five rows under the kernel, and the next, which is only fetched into the cache.
using BlurRows = std::array<const uint8_t*, 6>;
/// Above, here and below, each padded by the filter's reach on both sides.
using WindowRows = std::array<const int16_t*, 3>;

struct FilterKernels {
  /// Reads nothing past `width` in `rows`. `columns` is a padded row to work in.
  void (*blur)(const BlurRows& rows, int width, const rbfnn_front& front, int16_t* columns,
               int16_t* out);
  void (*filter)(rbfnn_plane plane, const WindowRows& rows, int width, int16_t* columns,
                 int16_t* out);
};

/// The pixels of a row that `context` scores.
struct Ridges {
  /// For each eight pixels: a bit each, and the number of ridges before them.
  std::vector<uint8_t> bits;
  std::vector<int> before;
  std::vector<int> vectors;  ///< The first column of each vector that holds a ridge.
  int vector_count = 0;
  int count = 0;
};

/// About one pixel in five is on a ridge, so those are packed together for the network.
struct RidgeKernels {
  void (*find)(const int16_t* ridge, int width, Ridges& ridges);
  void (*pack)(const int16_t* row, const Ridges& ridges, int16_t* packed);
  /// Packs a smooth, least or slope plane, and works it out only in the vectors that hold a ridge.
  void (*filter_and_pack)(rbfnn_plane plane, const WindowRows& rows, const Ridges& ridges,
                          int16_t* packed);
  /// Other pixels get 0.
  void (*unpack)(const uint8_t* packed, const Ridges& ridges, uint8_t* row);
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
const RidgeKernels* ridge_kernels();
const NetworkKernels* network_kernels();

}  // namespace radial::rbfnn
