#include "plugins/rce/training/rounding.hpp"

#include <algorithm>
#include <cmath>

namespace radial::rce {
namespace {

/// The largest shift at which the weights fit 8 bits and any sum, bias included, 31.
int choose_shift(std::span<const float> weights, float offset, int code_bits) {
  double largest = 0;
  double reach = std::abs(offset) + 1;
  for (const float weight : weights) {
    largest = std::max<double>(largest, std::abs(weight));
    // Once for the code and once for the mean in the bias; rounding at most doubles a weight.
    reach += std::ldexp(std::abs(weight), code_bits + 1);
  }
  int shift = 22;
  while (shift > 0 &&
         (std::ldexp(largest, shift) > INT8_MAX || std::ldexp(reach, shift) > INT32_MAX)) {
    --shift;
  }
  return shift;
}

void add_output(Encoder& encoder, std::span<const float> weights, std::span<const float> means,
                float offset) {
  const int shift = choose_shift(weights, offset, encoder.code_bits);
  double bias = std::ldexp(offset + 0.5, shift);
  for (size_t f = 0; f < weights.size(); ++f) {
    const double weight = std::clamp<double>(std::round(std::ldexp(weights[f], shift)), -127, 127);
    encoder.weights.push_back(static_cast<int8_t>(weight));
    bias -= weight * means[f];
  }
  encoder.biases.push_back(static_cast<int32_t>(std::llround(bias)));
  encoder.shifts.push_back(static_cast<uint8_t>(shift));
}

}  // namespace

uint8_t round_to_byte(float value) {
  return static_cast<uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
}

ByteScale fit_bytes(const Matrix& points) {
  // Rows that drift, or that are new, need somewhere to go.
  constexpr float kUsedSpan = 220;
  std::vector<float> low(points.columns());
  std::vector<float> high(points.columns());
  for (size_t p = 0; p < points.rows(); ++p) {
    for (size_t i = 0; i < low.size(); ++i) {
      low[i] = std::min(low[i], points[p][i]);
      high[i] = std::max(high[i], points[p][i]);
    }
  }
  float widest = 0;
  for (size_t i = 0; i < low.size(); ++i) widest = std::max(widest, high[i] - low[i]);
  ByteScale scale{widest > 0 ? kUsedSpan / widest : 1};
  for (size_t i = 0; i < low.size(); ++i) {
    scale.offsets.push_back(128 - scale.gain * (low[i] + high[i]) / 2);
  }
  return scale;
}

Model round_model(const Projection& projection, const ByteScale& scale,
                  const Prototypes& prototypes, Metric metric) {
  Matrix outputs = projection.map.transposed();
  outputs *= scale.gain;
  const auto bytes = static_cast<uint32_t>(outputs.rows());
  Model model{{uint32_t(outputs.columns()), bytes, projection.code_bits},
              {.bytes = bytes, .metric = metric, .all_contend = true}};
  for (size_t i = 0; i < bytes; ++i) {
    add_output(model.encoder, outputs[i], projection.means, scale.offsets[i]);
  }
  std::vector<uint8_t> centre(bytes);
  for (size_t n = 0; n < prototypes.labels.size(); ++n) {
    for (size_t i = 0; i < bytes; ++i) {
      centre[i] = round_to_byte(prototypes.centres[n][i] * scale.gain + scale.offsets[i]);
    }
    model.network.add(centre, 0, prototypes.labels[n]);
  }
  return model;
}

Matrix to_points(std::span<const uint8_t> bytes, size_t width) {
  Matrix points(bytes.size() / width, width);
  for (size_t p = 0; p < points.rows(); ++p) {
    std::ranges::copy(bytes.subspan(p * width, width), points[p].begin());
  }
  return points;
}

}  // namespace radial::rce
