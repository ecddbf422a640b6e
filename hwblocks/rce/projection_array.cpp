#include "hwblocks/rce/projection_array.hpp"

#include <algorithm>
#include <span>

namespace radial::hw::rce {

ProjectionArray::ProjectionArray(const Shape& shape)
    : shape_(shape),
      weights_(size_t{shape.features} * shape.bytes),
      biases_(shape.bytes),
      shifts_(shape.bytes),
      sums_(shape.bytes),
      bytes_(size_t{shape.beats()} * shape.lanes) {}

void ProjectionArray::tick(const Stream<int16_t>& code, const Stream<Coefficient>& coefficient,
                           bool out_ready) {
  if (shape_.features == 0) return;
  const bool draining = out_.valid;
  if (draining && out_ready) show_beat(beat_ + 1);
  if (code_ready()) {
    if (code.valid) accumulate(code.data);
  } else if (!draining) {
    saturate();
    show_beat(0);
  }
  if (coefficient.valid) store(coefficient.data);
}

void ProjectionArray::accumulate(int16_t code) {
  if (taken_ == 0) sums_ = biases_;
  const int16_t value = code == INT16_MIN ? int16_t{0} : code;
  const std::span sums(sums_);
  const int8_t* __restrict weights = &weights_[taken_++ * sums.size()];
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += weights[i] * value;
}

void ProjectionArray::saturate() {
  for (size_t i = 0; i < sums_.size(); ++i) {
    bytes_[i] = std::clamp(static_cast<int32_t>(sums_[i]) >> shifts_[i], 0, UINT8_MAX);
  }
  taken_ = 0;
}

void ProjectionArray::show_beat(uint32_t beat) {
  out_.valid = beat < shape_.beats();
  if (!out_.valid) return;
  beat_ = beat;
  std::copy_n(&bytes_[size_t{beat} * shape_.lanes], shape_.lanes, out_.data.begin());
}

void ProjectionArray::store(const Coefficient& coefficient) {
  const auto [kind, output, feature, value] = coefficient;
  if (kind == Coefficient::Kind::weight) {
    weights_[size_t{feature} * shape_.bytes + output] = static_cast<int8_t>(value);
  } else if (kind == Coefficient::Kind::bias) {
    biases_[output] = value;
  } else {
    shifts_[output] = value & 31;
  }
}

}  // namespace radial::hw::rce
