// Between the learner's real numbers and a model's integers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plugins/rce/model.hpp"
#include "plugins/rce/training/matrix.hpp"
#include "plugins/rce/training/prototypes.hpp"

namespace radial::rce {

struct Projection {
  const std::vector<float>& means;  ///< of the codes
  Matrix map;                       ///< from centred codes: [features][outputs]
  int code_bits;
};

/// byte = gain x output + its offset. One gain serves all, so that distances keep their meaning.
struct ByteScale {
  float gain;
  std::vector<float> offsets;
};

/// Fits the projected rows, with room to spare.
ByteScale fit_bytes(const Matrix& points);

/// No code can make a sum wrap. The radii are 0.
Model round_model(const Projection& projection, const ByteScale& scale,
                  const Prototypes& prototypes, Metric metric);

uint8_t round_to_byte(float value);

Matrix to_points(std::span<const uint8_t> bytes, size_t width);

}  // namespace radial::rce
