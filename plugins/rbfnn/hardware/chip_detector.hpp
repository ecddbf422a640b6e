#pragma once

#include <cstdint>

#include "hwblocks/rbfnn/edge_chip.hpp"
#include "plugins/rbfnn/detect/output_map.hpp"
#include "plugins/rbfnn/reference/rbfnn_edges.h"

namespace radial::rbfnn {

/// What the frames so far took. Sizes are for the frame that needed most.
struct ChipUsage {
  int64_t frames = 0;
  int64_t cycles = 0;
  int64_t slowest_frame_cycles = 0;
  int64_t latency_cycles = 0;  ///< From a frame's last pixel in to its last result out, at worst.
  int64_t line_buffer_bits = 0;
  int64_t frame_memory_bits = 0;
  int64_t gates = 0;
  hw::rbfnn::EdgeChip::Counters counters;
};

/// The host's side of the edge chip: it feeds a frame, clocks the chip until the frame has come
/// out, and only then starts the next. It gives the bytes of rbfnn_detect().
class ChipDetector {
 public:
  /// `usage` is added to. It and `trace`, which may be null, must outlive the detector.
  ChipDetector(const rbfnn_model& model, int lanes, bool skip_flat, ChipUsage& usage,
               hw::Vcd* trace = nullptr);

  void detect(const rbfnn_image& image, OutputMap out);

 private:
  void account(int width, int64_t cycles, int64_t latency);

  rbfnn_model model_;
  int lanes_;
  hw::rbfnn::EdgeChip chip_;
  ChipUsage& usage_;
  hw::Vcd* trace_;
};

}  // namespace radial::rbfnn
