#pragma once

#include <cstdint>
#include <optional>

#include "hwblocks/common/fifo.hpp"
#include "hwblocks/rbfnn/hysteresis.hpp"
#include "hwblocks/rbfnn/input_stage.hpp"
#include "hwblocks/rbfnn/pulse_core.hpp"

namespace radial::hw::rbfnn {

/// The whole detector: input stage, pulse core, output scaling and hysteresis.
///
/// Grey pixels go in, in raster order. Each result carries its position, because a window that is
/// not scored overtakes those in the core. The receiver must take a result on every clock.
class EdgeChip {
 public:
  struct Config {
    Shape shape;
    int lanes = 1;
    InputStage::Config input;
    Parameters parameters;
    int gain = 16;  ///< Q12.4, from the output neuron's count to a strength.
    bool hysteresis = true;
    uint8_t low = 1;
    uint8_t high = 1;
  };
  struct Counters {
    int64_t scored = 0;          ///< Windows that went through the core.
    int64_t skipped = 0;         ///< Windows that went around it.
    int64_t stalled_cycles = 0;  ///< On which a window had to wait.
    int64_t sweep_cycles = 0;    ///< Of hysteresis.

    void operator+=(const Counters& more);
  };

  explicit EdgeChip(Config config);

  /// Sizes the line buffers and the frame memory, and clears them and the counters.
  void start_frame(FrameSize size);

  /// What the ports held during a clock.
  struct Clocked {
    bool pixel_taken;
    Stream<Dot> result;
  };
  Clocked tick(const Stream<uint8_t>& pixel) {
    const Stream<InputStage::Window>& window = input_->out();
    const bool counted = core_.out_valid();
    const bool to_core = window.valid && window.data.scored && core_.ready(true);
    const bool around = window.valid && !window.data.scored && !counted;
    Stream<Dot> strength;
    if (counted) strength = {true, {positions_.out().data, scale(core_.out().data)}};
    if (around) strength = {true, {window.data.position, 0}};
    const Clocked clocked{pixel.valid && input_->ready(to_core || around),
                          hysteresis_ ? hysteresis_->out() : strength};

    counters_.scored += int{to_core};
    counters_.skipped += int{around};
    counters_.stalled_cycles += int{window.valid && !to_core && !around};
    if (hysteresis_) {
      counters_.sweep_cycles += int{hysteresis_->sweeping()};
      hysteresis_->tick(strength, true);
    }
    if (to_core || counted) positions_.tick({to_core, window.data.position}, counted);
    core_.tick(config_.parameters, {to_core, window.data.sample}, true);
    input_->tick(pixel, to_core || around);
    return clocked;
  }

  void probe(Vcd& vcd) const { core_.probe(vcd, config_.parameters); }
  const Counters& counters() const { return counters_; }

  /// For the present frame size.
  int64_t line_buffer_bits() const { return input_->memory_bits(); }
  int64_t frame_memory_bits() const { return hysteresis_ ? hysteresis_->memory_bits() : 0; }

 private:
  uint8_t scale(int count) const { return uint8_t(std::clamp(count * config_.gain >> 4, 0, 255)); }

  Config config_;
  std::optional<InputStage> input_;
  PulseCore core_;
  Fifo<Position> positions_;  // of the windows in the core
  std::optional<Hysteresis> hysteresis_;
  Counters counters_;
};

}  // namespace radial::hw::rbfnn
