#include "hwblocks/rbfnn/input_stage.hpp"

#include <algorithm>
#include <utility>

namespace radial::hw::rbfnn {

InputStage::InputStage(Config config, FrameSize size)
    : config_(std::move(config)), size_(size), image_(size, 2 * span(2) + 1) {
  for (const Plane& plane : config_.planes) {
    const int64_t source_delay = plane.filter == Filter::blur ? 0 : delays_[plane.source];
    delays_.push_back(source_delay + span(plane.reach) + 1);
    if (plane.tapped) out_delay_ = std::max(out_delay_, delays_.back() + span(tap_reach()) + 1);
  }
  for (size_t p = 0; p < delays_.size(); ++p) buffers_.emplace_back(size, buffer_length(p));
}

int64_t InputStage::buffer_length(size_t plane) const {
  int64_t last_read = config_.planes[plane].tapped ? out_delay_ + span(tap_reach()) : 0;
  for (size_t reader = plane + 1; reader < delays_.size(); ++reader) {
    if (size_t(config_.planes[reader].source) != plane) continue;
    last_read = std::max(last_read, delays_[reader] + span(config_.planes[reader].reach));
  }
  return last_read - delays_[plane];
}

// Readers go before their sources, so each sees its source's buffer as it was before the clock.
void InputStage::move(const Stream<uint8_t>& in) {
  out_.valid = false;
  if (active(0) && !in.valid) return;
  if (active(out_delay_)) {
    out_ = {true, tap()};
    next_out_.advance(size_);
  }
  for (size_t p = buffers_.size(); p-- > 0;) {
    if (active(delays_[p])) buffers_[p].push(filter_output(p));
  }
  if (active(0)) image_.push(in.data);
  ++step_;
}

int InputStage::filter_output(size_t plane) const {
  const Plane& settings = config_.planes[plane];
  const Position centre = buffers_[plane].head();
  if (settings.filter == Filter::blur) {
    return blur(image_.window<5>(centre, 1, Border::mirror), config_.blur_taps,
                config_.fraction_bits);
  }
  const Border border = settings.filter == Filter::ridge ? Border::zero : Border::repeat;
  return rbfnn::apply(settings.filter,
                      buffers_[settings.source].window<3>(centre, settings.reach, border));
}

InputStage::Window InputStage::tap() const {
  Window window{.position = next_out_};
  Sample& sample = window.sample;
  const int last = buffers_.back().at(next_out_);
  if (config_.kind == Kind::pixels) {
    const Patch<3> patch = buffers_.back().window<3>(next_out_, 1, Border::repeat);
    for (size_t i = 0; i < sample.size(); ++i) sample[i] = uint8_t(patch[i / 3][i % 3]);
    window.scored = std::ranges::max(sample) - std::ranges::min(sample) >= config_.flat_below;
  } else if (config_.kind == Kind::gradient) {
    sample = {uint8_t(std::min((last >> 3) * config_.contrast >> 8, 127)),
              uint8_t(255 * (last & 1)), uint8_t(255 * (last >> 1 & 1))};
    window.scored = sample[0] >= config_.flat_below;
  } else {
    for (size_t p = 0, input = 0; p + 1 < buffers_.size(); ++p) {
      if (config_.planes[p].tapped) sample[input++] = compress(buffers_[p].at(next_out_));
    }
    window.scored = (last & 3) == 3 && last >> 2 >= kFaintestRidge;
  }
  return window;
}

int64_t InputStage::memory_bits() const {
  int64_t bits = 8 * image_.length();
  for (size_t p = 0; p < buffers_.size(); ++p) {
    const bool packed = config_.planes[p].filter >= Filter::sobel;
    bits += buffers_[p].length() * (packed ? 15 : 8 + config_.fraction_bits);
  }
  return bits;
}

}  // namespace radial::hw::rbfnn
