#pragma once

#include <cstdint>
#include <vector>

#include "hwblocks/common/stream.hpp"
#include "hwblocks/rbfnn/formats.hpp"
#include "hwblocks/rbfnn/line_buffer.hpp"

namespace radial::hw::rbfnn {

/// Turns one frame of grey pixels into the network's inputs, a pixel a clock.
///
/// Each filter has a line buffer for its results, and runs a fixed number of pixels behind its
/// source. One enable moves them all, so a stall anywhere holds the whole stage.
class InputStage {
 public:
  /// The least magnitude of a ridge that `context` scores.
  static constexpr int kFaintestRidge = 64;

  enum class Kind : uint8_t {
    pixels,    ///< The 3 x 3 window of the last plane.
    gradient,  ///< The last plane's scaled magnitude and its two ridge bits.
    context,   ///< The other tapped planes, compressed, where the last one has both ridge bits.
  };
  struct Plane {
    Filter filter;
    int source;  ///< An earlier plane. The first plane is the blur, which reads the image.
    int reach;   ///< Pixels from the window's centre to its rim.
    bool tapped;
  };
  struct Config {
    Kind kind = Kind::pixels;
    std::vector<Plane> planes;
    std::array<int, 5> blur_taps{};
    int fraction_bits = 0;
    int contrast = 256;  ///< Q4.8
    /// A window skips the network if its first input (for `pixels`, its range) is below this.
    int flat_below = 0;
  };
  struct Window {
    Position position;
    Sample sample{};
    bool scored = false;  ///< Otherwise its strength is 0.
  };

  InputStage(Config config, FrameSize size);

  bool ready(bool out_ready) const { return step_ < size_.pixels() && can_move(out_ready); }
  const Stream<Window>& out() const { return out_; }

  void tick(const Stream<uint8_t>& in, bool out_ready) {
    if (can_move(out_ready)) move(in);
  }

  int64_t memory_bits() const;

 private:
  bool can_move(bool out_ready) const { return !out_.valid || out_ready; }
  bool active(int64_t delay) const { return step_ >= delay && step_ < delay + size_.pixels(); }
  int64_t span(int reach) const { return reach * (size_.width + int64_t{1}); }
  int tap_reach() const { return int{config_.kind == Kind::pixels}; }

  int64_t buffer_length(size_t plane) const;
  void move(const Stream<uint8_t>& in);
  int filter_output(size_t plane) const;
  Window tap() const;

  Config config_;
  FrameSize size_;
  std::vector<int64_t> delays_;  // steps from a pixel's arrival to its value in each plane
  int64_t out_delay_ = 0;
  LineBuffer image_;
  std::vector<LineBuffer> buffers_;
  int64_t step_ = 0;
  Position next_out_;
  Stream<Window> out_;
};

}  // namespace radial::hw::rbfnn
