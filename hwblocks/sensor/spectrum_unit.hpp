// Band powers, log-mel spectra and cepstra: a sequencer around a FrameUnit.
//
// For each channel it finds the frames between the silences, if it trims. For each step of time it
// then adds up the frames' bands, divides by their number, and gives the bands, or their cosine
// transform at a product a clock.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hwblocks/common/vcd.hpp"
#include "hwblocks/sensor/frame_unit.hpp"

namespace radial::hw::sensor {

struct SpectrumProgram {
  uint32_t hop = 0;
  uint32_t steps = 0;
  int32_t trim = 0;          ///< the logarithm of loudest over silent energy; 0 keeps all frames
  std::vector<int16_t> dct;  ///< Q10, a row of bands for each coefficient; empty for none
};

class SpectrumUnit {
 public:
  SpectrumUnit(FilterBank bank, SpectrumProgram program, uint32_t lanes);

  void start(const WindowPort& port);
  void tick();

  bool busy() const { return state_ != State::idle; }
  const Stream<int32_t>& out() const { return out_; }

  void probe(Vcd& vcd, const std::string& block) const;
  int64_t gates() const;
  int64_t memory_bytes() const;

 private:
  enum class State : uint8_t { idle, find_end, find_start, add, average, transform };

  bool frame_fits(uint32_t frame) const;
  void start_frame(State state, uint32_t frame);
  void start_channel(uint32_t channel);
  void start_step(uint32_t step);
  uint32_t first_frame_of(uint32_t step) const;
  void find_end(int32_t energy);
  void find_start(int32_t energy);
  void add(const Stream<int32_t>& level);
  void average();
  void transform();
  void next_step();

  SpectrumProgram program_;
  WindowPort port_;

  State state_ = State::idle;
  FrameUnit frame_unit_;
  Divider divider_;
  uint32_t channel_ = 0;
  uint32_t frame_ = 0;
  uint32_t first_ = 0, last_ = 0;  ///< of the frames that count
  int32_t loudest_ = 0;
  uint32_t step_ = 0;
  uint32_t frames_added_ = 0;
  uint32_t band_ = 0;
  uint32_t product_ = 0;  ///< the address in program_.dct
  int32_t sum_ = 0;
  std::vector<uint32_t> totals_;
  Stream<int32_t> out_;
};

}  // namespace radial::hw::sensor
