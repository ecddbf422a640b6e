#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plugins/rbfnn/detect/hysteresis.hpp"
#include "plugins/rbfnn/detect/kernels.hpp"
#include "plugins/rbfnn/detect/output_map.hpp"
#include "plugins/rbfnn/detect/planes.hpp"

namespace radial::rbfnn {

/// Gives the bytes of rbfnn_detect(), with SIMD. Threads may share one, each with its own Scratch.
class Detector {
 public:
  /// It grows to suit the largest image, and after that nothing is allocated.
  class Scratch {
    friend class Detector;
    Planes planes;
    PaddedRows inputs;
    Hysteresis hysteresis;
    Ridges ridges;
    std::vector<uint8_t> ridge_strengths;
    std::vector<uint8_t> strengths;
    std::vector<uint16_t> reference_workspace;
  };

  explicit Detector(const rbfnn_model& model);

  void detect(const rbfnn_image& image, OutputMap out, Scratch& scratch) const;

 private:
  void write_strengths(const NetworkKernels& kernels, const rbfnn_image& image, OutputMap out,
                       Scratch& scratch) const;
  void write_edges(const NetworkKernels& kernels, const rbfnn_image& image, OutputMap out,
                   Scratch& scratch) const;
  const uint8_t* score_row(const NetworkKernels& kernels, int width, Scratch& scratch) const;
  void score_ridges(const NetworkKernels& kernels, int width, Scratch& scratch) const;

  rbfnn_model model_;
  const rbfnn_stage* stage_;
  GradientTable table_;
};

}  // namespace radial::rbfnn
